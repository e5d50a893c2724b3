// holds *
void f(int n) {
  int sum = 0, i;
  for (i = 0; i < n; i++) sum += 6 * i * i;
  assert(sum == (i - 1) * i * (2 * i - 1));
}
