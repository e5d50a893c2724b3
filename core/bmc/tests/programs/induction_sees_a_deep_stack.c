// bounded prove unwind=2
int twice(int n) { return n == 0 ? 0 : twice(n - 1) + 2; }
int main(void) { return twice(1000000) == 0; }
