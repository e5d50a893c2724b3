// unsafe checks=div-by-zero
#include <stdio.h>
int main(void) {
  int n, count = 0;
  while (scanf("%d", &n) == 1) count++;
  return 100 / count; // fails
}
