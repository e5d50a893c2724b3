// unsafe fault=DivisionByZero
int main(void) {
  char name[90];
  int *spare = malloc(4), count = 0; // fails
  if (scanf("%s", name) != 1) return 1; // fails
  for (int i = 0; name[i]; i++) count += name[i] == '#';
  return 100 / count; // fails
}
