#include "stdio.h"
#include <math.h>
#include <ctype.h>
typedef enum { false, true } bool;
static count;
limit = 3;
char *pick(words, at) char **words; int at; { return words[at]; }
twice(x) { return 2 * x; }
float half(x) float x; { return x / 2; }
main() {
    register i;
    int size_t = 4, y1 = 2, index = 1, time = 5;
    char *words[] = {"zero", "one", "two"};
    bool odd = true;
    long int unsigned const big = 1ul << 40;
    for (i = 0; i < limit; i++, odd = !odd) printf("%s %d %d\n", pick(words, i), twice(i), odd);
    later('a', 7);
    printf("%d %lu %f %d\n", size_t * y1 - index + time, big, half(3.0), abs(-count - 1));
    i = 5;
    printf("%d ", -i++); printf("%d ", !i--); printf("%d ", ~--i); printf("%d\n", (i)-(y1) * (index));
    printf("%.4f %.4f %d %.1f\n", sqrt(2), pow(2, 0.5), (int)pow(10, 2), floor(-2.5) + fabs(-1.5));
    switch (i) case 4: puts("four");
    switch (i) { int skipped; default: puts("default"); case 1 ... 3: skipped = 1; break; case 9: }
    printf("%d %d %s\n", isalpha(words[0][0]), isdigit(words[0][0] - 70), words[0, 1]);
    goto end;
    puts("never");
end:
}
later(c, n) { printf("%c%d\n", c, n); }
