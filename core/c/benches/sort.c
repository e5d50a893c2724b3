#include <stdio.h>
static void sort(int *a, int n) {
    for (int i = 1; i < n; i++)
        for (int j = i; j > 0 && a[j - 1] > a[j]; j--) {
            int kept = a[j];
            a[j] = a[j - 1];
            a[j - 1] = kept;
        }
}
int main(void) {
    int a[6000];
    for (int i = 0; i < 6000; i++) a[i] = i * 7919 % 10007;
    sort(a, 6000);
    printf("%d\n", a[3000]);
}
