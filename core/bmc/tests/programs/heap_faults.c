// unsafe
#include <stdlib.h>
int main(void) {
  int *p = malloc(8); // fails
  switch (nondet_int()) {
  case 0: return 0;
  case 1: free(p + 1); // fails
  case 2: free(p); return *p; // fails
  case 3: p[2] = 0; // fails
  case 4: free(p); break;
  }
  free(p); // fails
}
