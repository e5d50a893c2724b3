// diverges/diverges StraySemicolon
int main(void) {
  int left = 3;
  while (left > 0);
    left--;
}
