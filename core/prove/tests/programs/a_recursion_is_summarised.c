// holds holds
int add(int a, int b) { return b == 0 ? a : add(a + 1, b - 1); }
void f(int a, int b) { if (b >= 0) assert(add(a, b) == a + b); }
