// terminates/terminates OutOfBounds
int n, marks[4];
if (scanf("%d", &n) != 1) return 0;
for (int i = 0; i < n; i++) marks[i] = 0;
