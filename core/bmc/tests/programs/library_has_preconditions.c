// unsafe
static const int primes[2] = {2, 3};
char small[2] = "a";
switch (nondet_int()) {
  case 0: return labs(LONG_MIN); // fails
  case 1: return div(INT_MIN, -1).quot; // fails
  case 2: return memcmp(small, "b", 4); // fails
  case 3: return isalpha(1000); // fails
  case 4: return *(int *)primes = 5; // fails
  case 5: return fflush((FILE *)small); // fails
  case 6: return *(char *)calloc(1UL << 40, 1UL << 40); // fails
}
