// diverges/diverges
int half(int n) { return n < 2 ? 0 : 1 + half(n - 2); }
int spin(int n) { return n == 0 ? 0 : spin(half(n) + 1); }
int main(void) { return spin(nondet_int()); }
