// holds holds
int even(int n);
int odd(int n) { return n == 0 ? 0 : even(n - 1); }
int even(int n) { return n == 0 ? 1 : odd(n - 1); }
void f(int n) { if (n >= 0) assert(even(n) != odd(n)); }
