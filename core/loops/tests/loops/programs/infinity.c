// diverges/diverges Infinite ExtremeValue
double x;
int halvings = 0;
if (scanf("%lf", &x) != 1) return 1;
while (x > 1) x /= 2, halvings++;
