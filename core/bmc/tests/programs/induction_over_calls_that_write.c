// safe unwind=2 prove checks=assert,bounds,pointer,signed-overflow,leak
#include <stdlib.h>
void fill(int *a, int i, int n) { if (i < n) { a[i] = 0; fill(a, i + 1, n); } }
int main(void) {
  int n = nondet_int();
  assume(n > 0 && n < 1000);
  int *a = malloc(n * sizeof *a);
  fill(a, 0, n);
  free(a);
}
