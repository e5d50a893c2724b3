// fails fails
void f(void) {
  int i = 0;
  while (i < 200000) i++;
  assert(i < 200000); // fails
}
