// unknown/unknown
struct node { struct node *next; };
void walk(struct node *at) { while (at) at = at->next; }
