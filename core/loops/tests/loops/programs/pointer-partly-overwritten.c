// unknown/unknown
int a[2];
int *p = a;
*(char *)&p = 0;
while (p == a) {}
