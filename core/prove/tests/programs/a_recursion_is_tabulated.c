// holds holds
int ways(int n) { return n < 3 ? 1 : ways(n - 1) + ways(n - 3); }
int main(void) { assert(ways(40) == 2670964); }
