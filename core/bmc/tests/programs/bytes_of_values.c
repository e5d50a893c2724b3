// safe
#include <string.h>
int main(void) {
  union { unsigned word; unsigned char bytes[4]; } u;
  unsigned x = nondet_uint(), i = nondet_uint() % 4;
  u.word = x;
  assert(u.bytes[i] == (x >> 8 * i & 255));
  int target = 5, *p = &target, *q;
  for (int k = 0; k < 8; k++) ((char *)&q)[k] = ((char *)&p)[k];
  assert(*q == 5);
}
