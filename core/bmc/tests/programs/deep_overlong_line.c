// unsafe exception=LongLine
int main(void) {
  char line[700];
  int length = 0, c;
  while ((c = getchar()) != EOF && c != '\n') line[length++] = c; // fails
}
