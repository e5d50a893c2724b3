// terminates/terminates
int root(int square) {
  int guess = 0;
  if (square > 1000000) return -1;
  while (guess * guess < square) guess++;
  return guess;
}
