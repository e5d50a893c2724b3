// safe unwind=2 prove
int main(void) {
  int minute = 0, fee = 5000000;
  while (minute < 10000000) {
    minute++;
    if (minute > 5000000) fee++;
  }
  assert(fee == 10000000);
}
