// holds *
void f(int n) {
  if (n < 1) return;
  int votes[n], yes = 0;
  for (int i = 0; i < n; i++) votes[i] = nondet_int() ? 1 : 0;
  for (int i = 0; i < n; i++) yes += votes[i];
  assert(yes <= n);
}
