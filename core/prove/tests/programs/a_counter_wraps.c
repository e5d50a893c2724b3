// holds fails
void f(void) {
  int x = 1;
  while (nondet_int()) x = 2 * x;
  assert(x > 0); // fails
}
