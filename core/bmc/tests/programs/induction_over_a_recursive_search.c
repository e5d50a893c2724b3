// safe unwind=2 prove checks=assert,bounds,pointer,signed-overflow,leak
int find(int *a, int lo, int hi, int x) { if (lo > hi) return -1; int m = lo + (hi - lo) / 2; if (a[m] == x) return m; return a[m] < x ? find(a, m + 1, hi, x) : find(a, lo, m - 1, x); }
int main(void) {
  int a[1000], n = nondet_int();
  assume(n > 0 && n <= 1000);
  int r = find(a, 0, n - 1, 3);
  assert(r < n);
}
