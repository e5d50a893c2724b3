// unsafe unwind=0 prove checks=assert
int main(void) {
  int first = 1;
  while (nondet_int()) { assert(!first); first = 0; } // fails
}
