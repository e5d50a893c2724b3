// unsafe prove unwind=0 checks=assert
int steps(int k) { return k <= 0 ? 1 : steps(k - 2) + 2; }
int main(void) {
  int n = nondet_char();
  assume(n > 0 && n < 24);
  steps(n);
  int j = steps(n);
  assert(j + j == n * n); // fails
}
