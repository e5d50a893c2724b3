// unsafe exception=ExtremeValue
#include <stdio.h>
int main(void) {
  int n = 0;
  scanf("%d", &n);
  return n + 1; // fails
}
