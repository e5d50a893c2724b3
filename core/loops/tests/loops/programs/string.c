// terminates/terminates
int main(void) {
  char text[200], *at = text;
  text[199] = 0;
  while (*at) at++;
}
