// unsafe fault=NoResult
int sign(int n) { if (n > 0) return 1; if (n < 0) return -1; }
int main(void) {
  int n = 1;
  sign(0);
  scanf("%d", &n);
  return sign(n); // fails
}
