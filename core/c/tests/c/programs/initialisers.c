// A later initialiser for a whole part, or for another member of a union, replaces an earlier one.
#include <stdio.h>

union word { char bytes[4]; int whole; };
struct point { int x, y; };

int rows[2][2] = {[0] = {1, 2}, [0] = {3}};
struct { int low : 4, high : 4; } bits = {.low = 7, .high = 2, .low = 1};
struct { char name[4]; } label = {.name = "abc", .name = "x"};
struct { struct point at; int *list; } literals = {(struct point){3, 4}, (int[]){5, 6}};

int main(void) {
  int local[2][2] = {[0] = {1, 2}, [0] = {3}};
  union word word = {.whole = -1, .bytes[1] = 1, .bytes[2] = 1};
  printf("%d %d %d %d\n", rows[0][1], bits.low, bits.high, label.name[2]);
  printf("%d %d %x %d\n", literals.at.y + literals.list[1], local[0][1], word.whole, ((union word)7).bytes[0]);
}
