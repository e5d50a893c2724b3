// bounded prove unwind=3
int main(void) {
  int n, a[500000 / 2], odd = 0;
  if (scanf("%d", &n) != 1 || n > 250000) return 1;
  for (int i = 0; i < n; i++) if (i != 200000) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) odd ^= a[i] & 1;
  return odd;
}
