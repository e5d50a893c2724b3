// safe
int main(void) {
  int x;
  __VERIFIER_assume(x > 0);
  assert(x != 0);
}
