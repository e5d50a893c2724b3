// What <math.h> has beyond the functions that are expressions of the representation.

// Follows each function of the representation, in a program that looks at `errno`.
void __note_math(double x, double y, double result, int may_underflow) {
  int code = errno;
  if (result != result && x == x && y == y) code = EDOM;
  if ((isinf(result) || (result == 0 && may_underflow && x != 0)) && isfinite(x) && isfinite(y)) code = ERANGE;
  errno = __host_error(code);
}

int isnan(double x) { return x != x; }

int isinf(double x) { return x == HUGE_VAL ? 1 : x == -HUGE_VAL ? -1 : 0; }

int isfinite(double x) { return fabs(x) < HUGE_VAL; }

int signbit(double x) { return copysign(1, x) < 0; }

int isunordered(double x, double y) { return x != x || y != y; }

int isgreater(double x, double y) { return x > y; }

int isgreaterequal(double x, double y) { return x >= y; }

int isless(double x, double y) { return x < y; }

int islessequal(double x, double y) { return x <= y; }

int islessgreater(double x, double y) { return x < y || x > y; }

double fmax(double x, double y) { return x > y || y != y ? x : y; }

double fmin(double x, double y) { return x < y || y != y ? x : y; }

float fmaxf(float x, float y) { return fmax(x, y); }

float fminf(float x, float y) { return fmin(x, y); }

double fdim(double x, double y) { return x <= y ? 0 : x - y; }

double nearbyint(double x) { return rint(x); }

long lrint(double x) { return rint(x); }

long lround(double x) { return round(x); }

long lroundf(float x) { return roundf(x); }

long long llround(double x) { return round(x); }

double ldexp(double x, int power) { return x * exp2(power / 2) * exp2(power - power / 2); }

double modf(double x, double *whole) {
  *whole = trunc(x);
  return copysign(isinf(x) ? 0 : x - *whole, x);
}

double frexp(double x, int *power) {
  *power = 0;
  if (x == 0 || !isfinite(x)) return x;
  for (; fabs(x) >= 1; x /= 2) ++*power;
  for (; fabs(x) < 0.5; x *= 2) --*power;
  return x;
}

double scalbn(double x, int power) { return ldexp(x, power); }

double logb(double x) {
  int power;
  return x == 0 || !isfinite(x) ? log2(fabs(x)) : (frexp(x, &power), power - 1);
}

int ilogb(double x) { return logb(x); }

double erfc(double x) { return __host_approximate(), 1 - erf(x); }

double exp10(double x) { return pow(10, x); }

long long llrint(double x) { return rint(x); }

long lrintf(float x) { return rint(x); }

long long llroundl(long double x) { return round(x); }

float nearbyintf(float x) { return rint(x); }

float fdimf(float x, float y) { return x <= y ? 0 : x - y; }

long double fmaxl(long double x, long double y) { return fmax(x, y); }

long double fminl(long double x, long double y) { return fmin(x, y); }

float modff(float x, float *whole) {
  *whole = truncf(x);
  return copysignf(isinf(x) ? 0 : x - *whole, x);
}

double nextafter(double x, double y) {
  union { double number; uint64_t bits; } next = {x};
  if (x == y || isunordered(x, y)) return x == y ? y : x + y;
  if (x == 0) return copysign(DBL_TRUE_MIN, y);
  next.bits += (x < y) == (x > 0) ? 1 : -1;
  return next.number;
}

float nextafterf(float x, float y) {
  union { float number; uint32_t bits; } next = {x};
  if (x == y || isunordered(x, y)) return x == y ? y : x + y;
  if (x == 0) return copysignf(FLT_TRUE_MIN, y);
  next.bits += (x < y) == (x > 0) ? 1 : -1;
  return next.number;
}
