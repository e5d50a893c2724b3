// diverges/diverges ContinueSkips
void skip(int day) {
  while (day < 30) {
    if (day % 7 == 6) continue;
    day++;
  }
}
