#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// No header that is included defines this one.
#ifndef INT_MAX
#define INT_MAX 9999
#endif

void first(void) { puts("\nregistered first"); }
void second(void) { printf("\nregistered second"); }

int main(void) {
  atexit(first);
  atexit(second);
  double (*curve)(double) = tanh, (*power)(double, double) = pow;
  printf("%.6f %g %" PRIuFAST32 " %d\n", curve(1), power(2, 5), UINT_FAST16_MAX, INT_LEAST8_MIN);
  setlocale(LC_ALL, "C");
  long huge = strtol("99999999999999999999", NULL, 10);
  printf("%ld %d %d\n", huge, errno == ERANGE, INT_MAX);

  printf("%#a %.1a %012a\n", 1.0, 1.99, 0.75);

  char text[64];
  struct tm day = {.tm_year = 123, .tm_mon = 11, .tm_mday = 125};
  mktime(&day);
  strftime(text, sizeof text, "%A %e %b %Y, %T (%j%%)", &day);
  puts(text);

  for (int power = 1; power < 16; power++) printf("%d ", (int)(log(pow(3, power)) / log(3)));
  for (double x = -20; x < 20; x += 7) printf("\n%.17g %.17g", exp(x), log(fabs(x) + 0.1));
}
