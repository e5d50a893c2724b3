// safe prove
int main(void) {
  int n, a[900];
  if (scanf("%d", &n) != 1 || n < 1 || n > 900) return 1;
  for (int i = n - 1; i >= 0; i--) scanf("%d", &a[i]);
  for (int i = 1; i < n; i++) {
    int key = a[i], j = i - 1;
    for (; j >= 0 && a[j] > key; j--) a[j + 1] = a[j];
    a[j + 1] = key;
  }
  return a[n / 2];
}
