// unknown/unknown
int g;
union { int *p; unsigned half; } u;
u.p = &g;
while (u.half != 0) {}
