// unsafe
int main(void) {
  short a[1000];
  unsigned i = nondet_uint() % 1000;
  if (i == 3) assert(a[i] == a[3]);
  assert(a[i] != -7); // fails
}
