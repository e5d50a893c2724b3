#include <stdio.h>
#include <stdarg.h>
#include <inttypes.h>
#include <limits.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>
static void say(const char *format, ...) { va_list list; va_start(list, format); vprintf(format, list); va_end(list); }
int main(void) {
    char text[32], word[8];
    int a, b, n;
    printf("[%5d][%-5d][%05d][%+d][% d][%.3d][%8.3d][%.0d][%*d][%-*d]\n", 42, 42, -42, 42, 42, 7, -7, 0, 4, 1, 4, 1);
    printf("[%x][%#X][%#o][%u][%hhd][%hu][%lld][%llu][%zu][%%][%5c][%.2s][%-6s]\n", 255, 255, 8, -1, 300, -1, LLONG_MIN, ULLONG_MAX, sizeof text, 'x', "abc", "ab");
    printf("[%f][%.0f][%.0f][%.1f][%#.0f][%010.3f][%+.2e][%E][%a]\n", 1.5, 0.5, 1.5, 0.25, 3.0, -3.14159, 12345.678, 1e-10, 1.5);
    printf("[%g][%g][%g][%g][%.3g][%#g][%G][%g][%g]\n", 100000.0, 1e6, 0.0001, 0.00001234, 999.9, 1.0, 1e-20, 0.0, DBL_MAX);
    printf("[%f][%5f][%f][%.20f][%Lf][%d]\n", INFINITY, -INFINITY, FLT_MAX, 0.1, 2.5L, 5000000000L);
    printf("%" PRId64 " %" PRIu8 " %d %d\n", INT64_MAX, (uint8_t)200, INT_MIN, CHAR_MAX);
    say("%s %d %.1f %c %ld\n", "list", -1, 2.5, 'z', 1L << 40);
    printf("%d ", snprintf(text, 5, "%s", "truncated")); puts(text);
    sprintf(text, "%d:%d rest,x", 12, 345);
    printf("%d ", sscanf(text, "%d:%2d%*d %[^,]%n", &a, &b, word, &n)); printf("%d %d %s %d\n", a, b, word, n);
    printf("%ld %ld %.2f\n", strtol(" -0x1F", NULL, 0), strtol("101", NULL, 2), atof("2.5e1x"));
    struct tm day = {.tm_year = 124, .tm_mon = 1, .tm_mday = 30};
    time_t when = 951782400;
    mktime(&day); printf("%d %d %s", day.tm_mon, day.tm_yday, asctime(gmtime(&when)));
    printf("%d %d %d %d\n", isnormal(1e-40f), isnormal(1e-40), fpclassify(0.0) == FP_ZERO, isnan(NAN) != 0);
    srand(7); a = rand(); printf("%d %d\n", a, rand() % 100);
    return 0;
}
