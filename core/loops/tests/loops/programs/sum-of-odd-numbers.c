// terminates/terminates
int main(void) {
  unsigned n = nondet_uint(), sum = 0;
  for (unsigned i = 0; i < n; i++) sum += 2 * i + 1;
  while (sum != n * n);
}
