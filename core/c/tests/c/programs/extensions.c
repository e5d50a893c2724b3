#include <iso646.h>
#include <stdio.h>

#define SAY(format, ...) printf(format "\n" __VA_OPT__(, ) __VA_ARGS__)
#define LARGER(a, b) ({ __auto_type left = (a); __auto_type right = (b); left > right ? left : right; })

struct __attribute__((packed)) narrow { unsigned low : 4, high : 9; };
#pragma pack(1)
struct straddling { char first; unsigned wide : 31; int last : 20; };
#pragma pack()

int main(void) {
  int twice(int n) { return 2 * n; }
  struct narrow narrow = {1, 300};
  struct straddling straddling = {1, 77777, -5};
  narrow.high++;
#if __has_include(<stdlib.h>) and not __has_include("absent.h")
  SAY("headers");
#endif
  SAY("%d %g", twice(4), LARGER(1, 2.5));
  SAY("%zu %d %zu %d %d", sizeof narrow, narrow.high, sizeof straddling, straddling.wide, straddling.last);
}
