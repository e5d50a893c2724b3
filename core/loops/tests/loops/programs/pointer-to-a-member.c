// diverges/diverges
struct pair { int a, b; };
struct { int count; struct pair items[2]; } table;
struct pair *first(int n) { return n > 0 ? first(n - 1) : table.items; }
int main(void) {
  struct pair *found = first(1);
  while (found == table.items) {}
}
