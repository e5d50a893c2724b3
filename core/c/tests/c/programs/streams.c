#include <errno.h>
#include <math.h>
#include <stdio.h>

#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)

int main(void) {
  puts(TEXT(BUFSIZ) " " EXPANDED(BUFSIZ) " " EXPANDED(stdin));
  FILE *out = fopen("./flags.tmp", "w"), *in = fopen("flags.tmp", "r");
  fputs("hi", out);
  printf("%d ", fgetc(in));
  fflush(out);
  printf("%d ", fgetc(in));
  clearerr(in);
  printf("%c\n", fgetc(in));
  errno = 0;
  int c = fgetc(out);
  printf("%d %d %d %d\n", c, feof(out), ferror(out) != 0, errno == EBADF);
  remove("flags.tmp");
  printf("%d ", !fopen("flags.tmp", "r") && errno == ENOENT);
  volatile double minus = -1;
  c = sqrt(minus) < 0;
  printf("%d\n", errno == EDOM);

  const char *fixed = "a", *const stuck = "a";
  char *loose = 0;
  printf("%d %d %d\n", _Generic(fixed, char *: 1, const char *: 2), _Generic(loose, const char *: 2, char *: 1),
         _Generic(&stuck, const char **: 1, const char *const *: 2));
  struct { unsigned long wide : 40; } bits = {0xffffffffff};
  printf("%d %d %lx\n", fixed == stuck, bits.wide + 1 == 0, (unsigned long)~bits.wide + (bits.wide << 4));
}
