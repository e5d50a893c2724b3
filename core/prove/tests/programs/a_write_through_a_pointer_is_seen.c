// fails fails
void f(void) {
  int x = 0, y = 0, *p = &x;
  while (nondet_int()) {
    *p = 1;
    p = &y;
  }
  assert(y == 0); // fails
}
