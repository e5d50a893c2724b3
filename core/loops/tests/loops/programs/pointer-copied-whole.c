// diverges/diverges
int g;
struct { int *p; } a, b, c, d;
a.p = &g;
d.p = &g + 1;
b = a;
memcpy(&c, &b, sizeof c);
d = c;
while (d.p == &g) {}
