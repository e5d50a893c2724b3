// unsafe exception=FailedRead checks=assert
#include <stdio.h>
int main(void) {
  int n = 0;
  int got = scanf("%d", &n);
  assert(got == 1); // fails
}
