// terminates/terminates ReachedFault
int share(int total, int people) {
  int each = total / people;
  while (each > 0) each--;
  return each;
}
