// safe unwind=2 prove checks=assert
int main(void) {
  int a = nondet_int(), b = a ^ 5, c = a ^ 9;
  while (nondet_int()) { assert((a ^ 77) != (b ^ 77)); int t = a; a = b; b = c; c = t; }
}
