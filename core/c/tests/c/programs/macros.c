#include <stdio.h>
#include <limits.h>
#define TEXT(x) #x
#define VALUE(x) TEXT(x)
#define JOIN(a, b) a##b
#define LOG(format, ...) printf(format "\n", ##__VA_ARGS__)
#define TWICE(f, x) f(f(x))
#define NEXT(x) ((x) + \
                 1)
#define self self + 1
#define EMPTY
#define COLOURS(X) X(red) X(green)
#define NAME(c) #c,
#if defined(NEXT) && INT_MAX > 40000 && -1 > 0u && (2 || 1 / 0) && 'a' == 97
#define MODE 1
#elif nonsense(
#else
#error it's skipped
#endif
int main(void) {
    int JOIN(my, Var) = JOIN(1, 0) JOIN(, EMPTY), 个数 = 2;
    const char *names[] = {COLOURS(NAME)};
    LOG("plain");
    LOG("%d %d %d %d", myVar, TWICE(NEXT, MODE), __LINE__, 个数);
    LOG("%s|%s|%s|%s", TEXT( a  +  "b\n" ), VALUE(self), VALUE(NEXT), names[1]); // 注释
    LOG("%s 你好 %zu", __func__, sizeof "你好");
    return 0;
}
