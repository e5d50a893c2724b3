// diverges/diverges TypedLetter ends_otherwise
#include <stdio.h>
int main(void) {
  int choice;
  do {
    puts("1 add, 2 list, 0 quit");
    scanf("%d", &choice);
  } while (choice != 0);
}
