// safe
int main(void) {
  int n;
  if (scanf("%d", &n) != 1 || n < 0) return 1;
  int root = sqrt(n), power = n < 10 ? (int)pow(10, n) : 0;
  return root < power;
}
