// safe reads-succeed
#include <stdio.h>
int main(void) {
  char word[4] = {1, 1, 1, 1};
  scanf("%3s", word);
  assert(!word[1] || !word[2] || !word[3]);
}
