// unsafe
int one(void) { return 1; }
int two(void) { return 2; }
int main(void) {
  int (*table[3])(void) = {one, two};
  unsigned i = nondet_uint() % 3;
  int got = table[i](); // fails
  assert(got == i + 1);
}
