// unsafe unwind=2 exception=World
int main(void) {
  FILE *out = fopen("log.txt", "w");
  fputc('a', out); // fails
  FILE *in = fopen("in.txt", "r");
  if (!in) return 1;
  fclose(in);
  return fgetc(in); // fails
}
