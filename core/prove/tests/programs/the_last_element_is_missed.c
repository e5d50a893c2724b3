// fails fails
void f(int n) {
  if (n < 1 || n > 1000) return;
  int a[n];
  for (int i = 0; i < n; i++) a[i] = 1;
  for (int i = 0; i < n - 1; i++) a[i] = 0;
  for (int i = 0; i < n; i++) assert(a[i] == 0); // fails
}
