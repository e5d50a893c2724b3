// unsafe
int main(void) {
  int *p = 0;
  *p = 1; // fails
  return *p; // unreachable
}
