// terminates/terminates
int main(void) {
  int minute = nondet_int() & 1, fee = 5000000;
  while (minute < 10000000) {
    minute++;
    if (minute > 5000000) fee++;
  }
  while (fee != 10000000);
}
