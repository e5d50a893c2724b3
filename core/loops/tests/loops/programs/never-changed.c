// diverges/diverges NeverChanged
void sum(int count) {
  int total = 0, at = 0;
  while (at < count) total += at;
}
