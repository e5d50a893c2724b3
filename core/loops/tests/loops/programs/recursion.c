// terminates/terminates
int choose(int n, int k) {
  return k <= 0 || k >= n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k);
}
int main(void) { return choose(nondet_int(), nondet_int()); }
