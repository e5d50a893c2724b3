// unsafe
#include <stdlib.h>
int main(void) {
  int *block = malloc(4);
  if (nondet_int()) free(block);
  free(realloc(block, 8)); // fails
}
