// safe unwind=3
int depth(int n) { return n ? 1 + depth(n - 1) : 0; }
int main(void) { assert(depth(3) == 3); }
