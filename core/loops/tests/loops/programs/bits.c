// terminates/terminates
int ones(unsigned word) {
  int count = 0;
  for (; word; word &= word - 1) count++;
  return count;
}
