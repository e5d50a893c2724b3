// unsafe
#include <math.h>
int main(void) {
  float x = nondet_float();
  assume(x > -100 && x < 100);
  assert(floorf(x) <= x && x <= ceilf(x));
  assert(x + 0.1f - 0.1f == x); // fails
}
