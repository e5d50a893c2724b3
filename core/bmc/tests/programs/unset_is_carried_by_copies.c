// unsafe unwind=4 fault=Unset
struct point { int x, y; };
struct point make(void) { struct point p; p.x = 1; return p; }
int main(void) {
  struct point first = make(), both[2] = {0};
  int row[2], copy[2];
  both[1] = first;
  row[0] = 1;
  for (int i = 0; i < 2; i++) copy[i] = row[i];
  printf("%d %d %d", both[0].y, both[1].x, copy[0]);
  printf("%d", both[1].y); // fails
  printf("%d", copy[1]); // fails
}
