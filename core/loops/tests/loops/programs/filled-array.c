// terminates/terminates
int main(void) {
  int n = nondet_int();
  assume(n > 0 && n < 100000);
  int steps[n];
  for (int i = 0; i < n; i++) steps[i] = 1;
  for (int at = 0; at < n;) at += steps[at];
}
