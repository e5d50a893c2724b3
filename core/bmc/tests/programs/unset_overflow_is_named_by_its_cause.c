// unsafe fault=Unset
int main(void) {
  int total;
  for (int i = 1; i <= 3; i++) total += i; // fails
}
