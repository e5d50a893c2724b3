// terminates/terminates length(
struct node { struct node *next; };
struct node *reverse(struct node *rest) {
  struct node *done = NULL;
  while (rest) {
    struct node *next = rest->next;
    rest->next = done;
    done = rest;
    rest = next;
  }
  return done;
}
int main(void) {
  struct node *head = NULL;
  while (getchar() != EOF) {
    struct node *node = malloc(sizeof *node);
    node->next = head;
    head = node;
  }
  for (head = reverse(head); head; head = head->next) {}
}
