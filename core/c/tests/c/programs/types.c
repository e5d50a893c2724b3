#include <stdio.h>
#include <stddef.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
typedef struct { int x, y; } Point;
typedef int (*Operation)(int, int);
struct flags { unsigned low : 3, : 2; int signed_part : 4; _Bool on : 1; long wide : 40; } fixed = {5, -3, 1, -1};
struct __attribute__((packed)) tight { char c; int i; };
struct shape { enum { DOT, BOX = 4, RING } kind; union { Point corner; float radius; }; char tag[4]; };
struct text { int length; char bytes[]; };
static struct shape shapes[] = {[1] = {BOX, .corner.y = 9, "box"}, {RING, {.radius = 1.5f}}};
int grid[][3] = {1, 2, 3, {4}, [2][1] = 8, 9}, *middle = &grid[1][0];
const char *names[] = {"a" "b", "\x41\101\n"};
static int add(int a, int b) { return a + b; }
static int sub(int a, int b) { return a - b; }
static Operation choose(int which) { return which ? add : &sub; }
static Point moved(Point p, int by) { p.x += by; return p; }
static int total(int count, ...) {
    va_list list; int sum = 0;
    va_start(list, count);
    while (count--) { Point p = va_arg(list, Point); sum += p.x * p.y + (int)va_arg(list, double); }
    va_end(list);
    return sum;
}
static int trace(int n, int m[n][n]) { int sum = 0; for (int i = 0; i < n; i++) sum += m[i][i]; return sum; }
static int next(void) { static int calls; return ++calls; }
int main(void) {
    Point p = {1, 2}, q = moved(p, 10), *r = &(Point){.y = 7};
    struct flags f = {0};
    union { float f; unsigned u; unsigned char b[4]; } pun = {1.0f};
    int n = 3, m[n][n];
    f.low = 9; f.signed_part = 7; f.signed_part++; f.on = 2; f.wide = -5;
    printf("%d %d %d %d %d\n", p.x, q.x, r->y, moved(q, 1).x, total(2, p, 1.5, q, 2.5));
    printf("%d %d %d %ld %d %d %zu\n", f.low, f.signed_part, f.on, (long)f.wide, fixed.low, fixed.signed_part, sizeof f);
    printf("%zu %zu %zu %zu %zu\n", sizeof(struct tight), sizeof shapes, offsetof(struct shape, tag[1]), sizeof grid, _Alignof(long));
    printf("%d %s %.1f %d %d %s %s", shapes[1].corner.y, shapes[1].tag, shapes[2].radius, *middle, grid[2][2], names[0], names[1]);
    for (int i = 0; i < n * n; i++) m[i / n][i % n] = i;
    printf("%d %zu %td %x %d\n", trace(n, m), sizeof m, &m[2] - m, pun.u, pun.b[3]);
    printf("%d %d %d\n", choose(1)(2, 3), (*choose(0))(2, 3), _Generic(1.0f, int: 1, float: 2, default: 3));
    printf("%d %d %d\n", next(), next(), next());
    printf("%d %d %u %d %d\n", -1 < 1u, -7 / 2 + -7 % 2, (unsigned char)-1 + 1u, (char)200 >> 1, ({ typeof(n) k = n; k * k; }));
    struct text *t = malloc(sizeof *t + 3);
    strcpy(t->bytes, "hi");
    t = realloc(t, sizeof *t + 6);
    puts(strcat(t->bytes, "!!!"));
    free(t);
    return 3;
}
