// safe
int main(void) {
  int last = 0;
  for (int round = 0; round < 3; round++) {
    int next = nondet_int();
    __VERIFIER_assume(next > last && next < 3);
    last = next;
  }
  reach_error(); // unreachable
}
