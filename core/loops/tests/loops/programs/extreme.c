// terminates/diverges ExtremeValue 2147483647
void upto(int last) {
  for (int at = 0; at <= last; at++);
}
