// safe unwind=2 prove
int main(void) {
  int n = nondet_int(), i, twice = 0;
  assume(n >= 0 && n < 1000000);
  for (i = 0; i < n; i++) twice += 2;
  assert(twice == 2 * n);
}
