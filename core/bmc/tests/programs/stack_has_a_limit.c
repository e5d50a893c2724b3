// unsafe
int main(void) {
  int grid[2000][2000]; // fails
  return grid[0][0] = 0;
}
