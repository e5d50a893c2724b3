// safe reads-succeed
#include <stdio.h>
int main(void) { int n; assert(scanf("%d", &n) == 1); }
