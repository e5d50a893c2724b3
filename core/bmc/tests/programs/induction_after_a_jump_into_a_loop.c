// bounded unwind=1 prove checks=assert
int main(void) {
  unsigned step = nondet_uint(), count = 0;
  if (step != 1) goto inside;
  while (nondet_int()) {
    assert(count < 50 || step == 1);
  inside:
    count++;
  }
}
