// safe prove unwind=2
int calls;
int twice(int n) { return n == 0 ? 0 : twice(n - 1) + 2; }
void count(int n) { if (n > 0) { calls++; count(n - 1); } }
int main(void) {
  int n = nondet_int();
  assume(n >= 0 && n < 100000);
  assert(twice(n) == 2 * n);
  count(n);
  assert(calls == n);
}
