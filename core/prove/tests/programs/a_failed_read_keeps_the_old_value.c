// fails fails
#include <stdio.h>
int main(void) {
  int x = 7;
  if (scanf("%d", &x) != 1) assert(x != 7); // fails
}
