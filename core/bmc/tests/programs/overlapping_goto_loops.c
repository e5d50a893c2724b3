// unsafe unwind=4 checks=assert prove
int main(void) {
  int i = 0, j = 0;
first: i++;
second: j++;
  if (i < 2) goto first;
  if (j < 4) goto second;
  assert(j != 4); // fails
}
