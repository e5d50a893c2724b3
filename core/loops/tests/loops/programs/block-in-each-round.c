// diverges/diverges
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int n = 3;
  while (n > 0) {
    int *row = malloc(n * sizeof *row);
    for (int i = 0; i < n; i++) row[i] = i;
    free(row);
  }
}
