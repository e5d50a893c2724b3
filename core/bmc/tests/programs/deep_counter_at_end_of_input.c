// unsafe fault=Overflow
int main(void) {
  int letters = 0;
  long sum = 0;
  for (int c; (c = getchar()) != '\n';) {
    sum = sum + c - '0';
    letters++; // fails
  }
}
