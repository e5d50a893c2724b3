// holds holds
void f(void) {
  int x = 0, y = 300;
  while (x < 600) {
    x++;
    if (x > 300) y++;
  }
  assert(y == 600);
}
