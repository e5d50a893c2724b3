// terminates/terminates
int zero(int n) { return n > 0 ? zero(zero(n - 1)) : 0; }
int main(void) { return zero(nondet_int()); }
