// terminates/terminates input_left
#include <stdio.h>
int main(void) {
  int letter;
  while ((letter = getchar()) != EOF) putchar(letter);
}
