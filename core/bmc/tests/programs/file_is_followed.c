// safe unwind=3
int main(void) {
  int marks[2] = {0}, count = 0;
  FILE *in = fopen("marks.txt", "r");
  if (!in) return 1;
  FILE *out = fopen("copy.txt", "w");
  if (!out) return 1;
  while (count < 2 && fscanf(in, "%d", &marks[count]) == 1) fprintf(out, "%d", marks[count++]);
  fclose(in);
  fclose(out);
}
