// unsafe
#include <stdio.h>
int main(void) {
  char word[3] = "abc", fine[4] = "abc";
  printf("%s %.3s", fine, word);
  if (nondet_int()) puts(word); // fails
  if (nondet_int()) fprintf(stderr, "%s", word); // fails
  if (nondet_int()) printf("%d %d", 1); // fails
  if (nondet_int()) printf("%d", 1.5); // fails
  if (nondet_int()) fputc('a', NULL); // fails
}
