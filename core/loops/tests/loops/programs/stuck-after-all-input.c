// diverges/diverges !FailedRead
#include <stdio.h>
int main(void) {
  int mark, count = 0;
  while (scanf("%d", &mark) == 1) count++;
  while (count == 2) puts("two");
}
