// unsafe unwind=2 prove
int flags[40];
void mark(int i) { if (i == 30) flags[i] = 1; }
int main(void) {
  for (int i = 0; i < 40; i++) mark(i);
  assert(flags[30] == 0); // fails
}
