// diverges/diverges
#include <stdlib.h>
struct link { struct link *next; };
int main(void) {
  struct link *first = malloc(sizeof *first), *last = first;
  for (int more = nondet_int(); more > 0; more--) last = last->next = malloc(sizeof *last);
  last->next = first;
  while (first) first = first->next;
}
