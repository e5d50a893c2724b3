// diverges/terminates
int cases, n;
scanf("%d", &cases);
while (cases--) {
  scanf("%d", &n);
  for (int i = 0; i < n; i++) putchar('*');
}
