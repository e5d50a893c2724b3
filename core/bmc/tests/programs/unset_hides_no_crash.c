// unsafe
int main(void) {
  int seen[5], count = 0, spare;
  printf("%d", spare); // fails
  while (getchar() == '#' && count < 6) seen[count++] = 1; // fails
}
