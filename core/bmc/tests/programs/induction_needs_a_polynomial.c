// safe prove unwind=2
int main(void) {
  unsigned n = nondet_uint(), twice = 0, square = 0;
  assume(n < 4000000000u);
  for (unsigned i = 1; i <= n; i++) {
    twice += 2 * i;
    square += 2 * i - 1;
  }
  assert(twice == n * (n + 1) && square == n * n);
}
