// What <math.h> has beyond the functions that are expressions of the representation.

double sin(double x) { return sin(x); }

double cos(double x) { return cos(x); }

double tan(double x) { return tan(x); }

double exp(double x) { return exp(x); }

double log(double x) { return log(x); }

double sqrt(double x) { return sqrt(x); }

double fabs(double x) { return fabs(x); }

double pow(double x, double y) { return pow(x, y); }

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

int isnanf(float x) { return x != x; }

int isinff(float x) { return isinf(x); }

int finite(double x) { return isfinite(x); }
