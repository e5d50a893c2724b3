// unsafe
#include <stdio.h>
int main(void) {
  char text[4];
  int number = nondet_int();
  assume(number > -100 && number < 1000);
  sprintf(text, "%d", number);
  sprintf(text, "%d", -number); // fails
}
