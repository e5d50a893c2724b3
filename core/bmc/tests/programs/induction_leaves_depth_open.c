// bounded unwind=2 prove
int same(int n) { return same(n); }
int main(void) { return same(1); }
