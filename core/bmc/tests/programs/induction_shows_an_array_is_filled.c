// safe prove
int main(void) {
  int n, a[5000], odd = 0;
  if (scanf("%d", &n) != 1 || n > 5000) return 1;
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) odd ^= a[i] & 1;
  return odd;
}
