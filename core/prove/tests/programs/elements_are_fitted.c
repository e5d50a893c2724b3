// holds *
void f(int n) {
  if (n < 1) return;
  int a[n];
  a[0] = 5;
  for (int i = 1; i < n; i++) a[i] = a[i - 1] + 3;
  for (int i = 0; i < n; i++) assert(a[i] == 3 * i + 5);
}
