// unsafe
#include <stdlib.h>
#include <string.h>
int main(void) {
  unsigned n = nondet_uint(), i = nondet_uint(), j = nondet_uint();
  assume(i < n && j < n);
  int *a = malloc(n * sizeof *a);
  memset(a, 0, n * sizeof *a);
  a[i] = 0x0102;
  assert(a[j] == (i == j ? 0x0102 : 0));
  assert(((char *)a)[4ul * i + 1] == 1);
  assert(a[j] == 0); // fails
  free(a);
}
