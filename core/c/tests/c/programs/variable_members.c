// gcc lets a member have a variable length, which is fixed where the struct is defined.
#include <stdio.h>

int main(void) {
  for (int length = 1; length < 8; length += 3) {
    int n = length;
    struct {
      char name[n];
      union { int number; char text[n + 1]; };
      double weight;
    } first, second, *view = &second;
    n = 100;
    first.name[length - 1] = 'a', first.number = length, first.weight = 1.5;
    second = first;
    printf("%zu %zu %td ", sizeof first, sizeof view->text, (char *)&view->weight - (char *)view);
    printf("%c %d %g\n", view->name[length - 1], view->number, view->weight);
  }
}
