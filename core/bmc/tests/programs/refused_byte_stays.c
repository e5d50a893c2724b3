// safe
#include <stdio.h>
int main(void) {
  int n;
  if (scanf("%d", &n) == EOF) assert(getchar() == EOF && scanf("%d", &n) == EOF);
}
