// unsafe
#include <stdio.h>
int main(void) {
  char line[9];
  int number;
  if (scanf("%8[^\n]", line) == 0)
    assert(scanf("%d", &number) != EOF); // fails
}
