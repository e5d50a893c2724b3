// unsafe unwind=4 fault=Unset
int main(void) {
  int n, a[4], sum = 0;
  if (scanf("%d", &n) != 1 || n < 1 || n > 3) return 1;
  for (int i = 0; i < n; i++) a[i] = i;
  for (int i = 0; i <= n; i++) sum |= a[i]; // fails
}
