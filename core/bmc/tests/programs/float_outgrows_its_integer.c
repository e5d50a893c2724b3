// unsafe fault=FloatTooLarge
int main(void) {
  double edge = -2147483648.9, product = 1;
  int least = edge;
  for (int i = 1; i <= 13; i++) product *= i;
  int kept = product < 1e9 ? (int)product : 0;
  return (int)product; // fails
}
