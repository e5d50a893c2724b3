// stdin: 3\n Li 90 85.5\nWang 72 91\nZhao 88 60.25\n2024-02-29\nhello, World 42\n7,8\n0x1f 017 -5 1e3 abc
#include <stdio.h>
#include <string.h>
#include <ctype.h>
#include <stdlib.h>
#define N 100
#define MAX(a, b) ((a) > (b) ? (a) : (b))
struct student { char name[20]; int math; float art; double mean; } all[N], t;
int by_mean(const void *a, const void *b) { return ((struct student *)a)->mean < ((struct student *)b)->mean ? 1 : -1; }
void main() {
    int n, i, y, m, d, a, b, best = 0, kinds[3] = {0};
    char line[80], *word, c;
    double x;
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%s%d%f", all[i].name, &all[i].math, &all[i].art);
        all[i].mean = (all[i].math + all[i].art) / 2;
        best = MAX(best, all[i].math);
    }
    qsort(all, n, sizeof t, by_mean);
    t = all[0], all[0] = all[1], all[1] = t;
    for (i = 0; i < n; i++) printf("%-6s|%4d|%7.2f|%g\n", all[i].name, all[i].math, all[i].art, all[i].mean);
    printf("%d %d\n", scanf("%d-%d-%d%*c", &y, &m, &d), best);
    printf("%04d/%02d/%02d %s\n", y, m, d, y % 4 == 0 && y % 100 || y % 400 == 0 ? "leap" : "plain");
    gets(line);
    for (i = 0; line[i]; i++) kinds[isalpha(line[i]) ? 0 : isdigit(line[i]) ? 1 : 2]++;
    for (word = strtok(line, " ,"); word; word = strtok(NULL, " ,")) printf("[%c%s:%d]", toupper(*word), word + 1, atoi(word));
    printf(" %d %d %d\n", kinds[0], kinds[1], kinds[2]);
    scanf("%d,%d", &a, &b);
    printf("%d %.3lf\n", a / b, 1.0 * a / b);
    scanf("%i%i%d%lf", &a, &b, &n, &x);
    printf("%d %d %d %e %d\n", a, b, n, x, scanf("%d", &i));
    while ((c = getchar()) != EOF) putchar(c - 32);
    printf(" %d %d\n", scanf("%d", &i), feof(stdin) != 0);
}
