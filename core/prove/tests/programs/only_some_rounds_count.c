// holds *
int main(void) {
  int coins = 0, pence = 0;
  while (nondet_int())
    if (nondet_int()) { coins++; pence += 50; } else if (nondet_int()) { coins++; pence += 2; }
  assert(coins != 3 || pence <= 150);
}
