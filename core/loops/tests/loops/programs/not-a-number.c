// diverges/diverges NotANumber
double root(double a) {
  double x = a, old;
  do old = x, x = (x + a / x) / 2; while (x != old);
  return x;
}
