// bounded unwind=2 prove checks=assert
void wait(void) { while (nondet_int()); }
int main(void) {
  for (int round = 0; round < 2; round++) {
    int waited = 0;
    do wait(); while (nondet_int() && ++waited);
    assert(round == 0 || waited < 1000);
  }
}
