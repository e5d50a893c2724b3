// terminates/terminates length(
typedef struct tree { int key; struct tree *left, *right; } Tree;
Tree *insert(Tree *tree, int key) {
  if (!tree) {
    tree = calloc(1, sizeof *tree);
    tree->key = key;
  } else if (key < tree->key) tree->left = insert(tree->left, key);
  else tree->right = insert(tree->right, key);
  return tree;
}
int main(void) {
  Tree *root = NULL;
  for (int key; scanf("%d", &key) == 1;) root = insert(root, key);
}
