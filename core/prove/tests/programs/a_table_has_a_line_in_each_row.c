// holds *
int grow(int level, int n) { return level == 0 ? n + 2 : n == 0 ? 1 : grow(level - 1, grow(level, n - 1)); }
void f(int n) { if (n >= 0) assert(grow(1, n) > 2 * n); }
