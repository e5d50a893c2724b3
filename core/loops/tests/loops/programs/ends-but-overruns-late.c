// terminates/terminates OutOfBounds
int n, marks[2000];
if (scanf("%d", &n) != 1 || n > 2000) return 0;
for (int i = 0; i <= n; i++) marks[i] = 0;
