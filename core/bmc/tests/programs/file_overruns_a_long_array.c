// unsafe exception=World fault=OutOfBounds
int main(void) {
  int marks[300], count = 0, mark;
  FILE *in = fopen("marks.txt", "r");
  if (!in) return 1;
  while (fscanf(in, "%d", &mark) == 1) marks[count++] = mark; // fails
}
