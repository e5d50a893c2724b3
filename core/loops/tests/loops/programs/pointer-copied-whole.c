// diverges/diverges
int g;
struct { int *p; } a, b, c, d;
a.p = &g;
d.p = &g + 1;
b = a;
memcpy(&c, &b, sizeof c);
for (int i = 0; i < sizeof d; i++) ((char *)&d)[i] = ((char *)&c)[i];
while (d.p == &g) {}
