// terminates/diverges ExtremeValue
int n;
scanf("%d", &n);
for (int i = 1; i <= n; i++)
  for (int j = 1; j <= n - i; j++) putchar(' ');
