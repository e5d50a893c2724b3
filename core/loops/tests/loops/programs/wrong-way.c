// diverges/terminates WrongWay
void count(int from) {
  for (int at = from; at < 10; at--);
}
