// terminates/terminates Lexicographic
void drain(int rounds, int left) {
  while (rounds > 0 && left > 0) {
    if (nondet_int()) left--;
    else rounds--, left = nondet_int();
  }
}
