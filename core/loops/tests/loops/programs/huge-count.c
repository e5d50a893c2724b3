// terminates/diverges ExtremeValue
int n, i;
scanf("%d", &n);
int marks[n];
for (i = 0; i < n; i++) scanf("%d", &marks[i]);
for (i = 1; i <= n; i++) puts("*");
