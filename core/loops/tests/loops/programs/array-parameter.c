// diverges/diverges "marks"
int find(int marks[], int count, int key) {
  int low = 0, high = count - 1;
  while (low < high) {
    int middle = (low + high) / 2;
    if (marks[middle] < key) low = middle;
    else high = middle;
  }
  return low;
}
