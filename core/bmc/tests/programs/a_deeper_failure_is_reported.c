// unsafe unwind=2 prove
int main(void) {
  int a[10];
  for (int i = 0; i <= 10; i++) a[i] = 0; // fails
}
