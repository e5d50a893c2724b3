// stdin: first line\nsecond
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  char *line = NULL;
  size_t size = 0;
  FILE *file = fopen("draft", "w");
  while (getline(&line, &size, stdin) > 0) fputs(line, file);
  printf("%d\n", fgetc(file));
  fclose(file);
  rename("draft", "final");
  if (!fopen("draft", "r")) puts(strerror(errno));
  for (int round = 0; round < 2000; round++) fclose(fopen("final", "a"));
  file = fopen("final", "r");
  remove("final");
  while (getdelim(&line, &size, ' ', file) > 0) printf("[%s]", line);
  printf("%d\n", fputc('x', file));
  free(line);
}
