// diverges/diverges is_recursion:
int pong(int n);
int ping(int n) { return n == 0 ? 0 : pong(n - 1); }
int pong(int n) { return ping(n + 1); }
int main(void) { return ping(nondet_int()); }
