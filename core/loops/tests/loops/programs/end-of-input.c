// diverges/diverges EndOfInput ends_otherwise
#include <stdio.h>
int main(void) {
  while (getchar() != 10);
}
