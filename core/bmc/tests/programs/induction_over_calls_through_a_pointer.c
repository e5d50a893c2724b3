// safe unwind=2 prove checks=assert,bounds,pointer,signed-overflow,leak
void count(int n, int *c) { if (n > 0) { ++*c; count(n - 1, c); } }
int main(void) {
  int n = nondet_int(), c = 0;
  assume(n >= 0 && n < 100000);
  count(n, &c);
  assert(c == n);
}
