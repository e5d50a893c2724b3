// terminates/terminates length
#include <stdio.h>
#include <stdlib.h>
struct node { int key; struct node *next; };
int main(void) {
  struct node *head = NULL;
  for (int key; scanf("%d", &key) == 1;) {
    struct node **link = &head, *new = malloc(sizeof *new);
    while (*link && (*link)->key < key) link = &(*link)->next;
    new->key = key;
    new->next = *link;
    *link = new;
  }
}
