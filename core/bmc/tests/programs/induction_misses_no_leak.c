// unsafe unwind=1 prove checks=leak
#include <stdlib.h>
int main(void) {
  void *p = 0;
  for (int i = 0; i < 3; i++) p = malloc(1); // fails
  free(p);
}
