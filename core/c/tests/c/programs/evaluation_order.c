// What C leaves open, and textbooks ask about, comes out as under gcc.
#include <stdio.h>
#include <string.h>

int total = 1;
int bump(void) { return ++total; }

int gcd(int a, int b) {
  if (b == 0) return a;
  gcd(b, a % b);
}

int main(void) {
  int i = 3, sum = (++i) + (++i) + (++i);
  printf("%d %d\n", sum, i);
  printf("%d %d\n", i++, i + 1);
  printf("%d\n", (i + 1) * i++);
  printf("%d %d %d\n", total, bump(), total);
  printf("%d %d\n", gcd(24, 18), strcmp("abc", "abz"));
}
