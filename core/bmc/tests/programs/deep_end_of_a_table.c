// unsafe fault=OutOfBounds
int main(void) {
  int rows, table[640];
  if (scanf("%d", &rows) != 1 || rows > 640) return 1;
  for (int row = 1; row <= rows; row++) table[row] = row; // fails
}
