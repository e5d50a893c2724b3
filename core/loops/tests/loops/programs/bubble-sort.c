// terminates/terminates
int main(void) {
  int keys[50], count = nondet_int();
  if (count < 0 || count > 50) return 1;
  for (int pass = 0; pass < count; pass++)
    for (int at = 0; at + 1 < count - pass; at++)
      if (keys[at] > keys[at + 1]) {
        int larger = keys[at];
        keys[at] = keys[at + 1];
        keys[at + 1] = larger;
      }
}
