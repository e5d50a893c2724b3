// terminates/terminates Piecewise
void settle(int offset) {
  while (offset != 0) offset += offset > 0 ? -1 : 1;
}
