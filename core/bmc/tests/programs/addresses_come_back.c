// safe
int x = 1, y = 2;
uintptr_t either = nondet_int() ? (uintptr_t)&x : (uintptr_t)&y;
assert(either % sizeof x == 0 && *(int *)either > 0);
