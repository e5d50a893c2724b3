// terminates/terminates
void walk(unsigned short from, unsigned short to) {
  while (from != to) from++;
}
