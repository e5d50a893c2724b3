// terminates/terminates
int a[20], n, k, sum = 0;
scanf("%d %d", &n, &k);
for (int i = 0; i <= n - 1; i++) scanf("%d", &a[i]);
for (int i = 0; i <= n - k; i++)
  for (int j = i; j <= i + k - 1; j++) sum += a[j];
