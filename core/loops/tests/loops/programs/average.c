// terminates/terminates
#include <stdio.h>
int main(void) {
  char name[20];
  int mark, count = 0;
  double mean = 0;
  while (scanf("%19s %d", name, &mark) == 2) mean += (mark - mean) / ++count;
  return mean > 50;
}
