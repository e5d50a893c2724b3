// bounded unwind=2 prove checks=assert
void descend(unsigned depth, int *mark) {
  if (depth == 100000) *mark = 1;
  if (nondet_int()) descend(depth + 1, mark);
}
int main(void) {
  int first = 0, second = 0;
  descend(0, &first);
  descend(0, &second);
  assert(second == 0);
}
