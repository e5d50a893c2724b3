// diverges/diverges
int down(int n) { return n > 0 ? down(n - 1) : 7; }
int main(void) {
  int value = down(2);
  while (value == 7);
}
