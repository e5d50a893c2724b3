// safe
int main(void) {
  int x = nondet_int();
  assume(x > 1); assume(x < 1);
  assert(x == 7); // unreachable
}
