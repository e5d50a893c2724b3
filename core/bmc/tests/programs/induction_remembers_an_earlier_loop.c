// safe unwind=2 prove
int main(void) {
  int n = nondet_int();
  assume(n > 0 && n < 100000);
  int steps[n];
  for (int i = 0; i < n; i++) steps[i] = 1;
  int at = 0;
  while (at < n) at += steps[at];
  assert(at == n);
}
