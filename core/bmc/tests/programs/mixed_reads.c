// unsafe
#include <stdio.h>
#include <string.h>
int main(void) {
  int n; char sign, word[8]; double d;
  if (scanf("%d %c %7s %lf", &n, &sign, word, &d) != 4) return 0;
  assert(n != -12 || sign != '7' || strcmp(word, "hi") || d != 2.5 || getchar() != '!'); // fails
}
