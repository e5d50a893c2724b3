// fails fails
void f(int n) {
  int i = 0;
  //@ loop invariant i < 5;
  while (i < n) i++;
  assert(i < 5); // fails
}
