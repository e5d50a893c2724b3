// unsafe bound=11 checks=assert
int main(void) {
  int i = 0;
  while (nondet_int()) i++;
  assert(i < 11); // fails
}
