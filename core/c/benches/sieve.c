#include <stdio.h>
static char composite[5000001];
int main(void) {
    int count = 0;
    for (int i = 2; i <= 5000000; i++)
        if (!composite[i]) {
            count++;
            for (int j = 2 * i; j <= 5000000; j += i) composite[j] = 1;
        }
    printf("%d\n", count);
}
