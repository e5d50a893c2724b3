// safe
#include <stdio.h>
int main(void) {
  if (scanf("%*s") != EOF) assert(getchar() != 'a');
  if (scanf("%*[^,]") != EOF) assert(getchar() != 'a');
}
