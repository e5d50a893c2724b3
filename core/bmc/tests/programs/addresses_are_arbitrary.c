// unknown
int x;
assert((uintptr_t)&x % 64 == 0);
