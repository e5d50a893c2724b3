// bounded prove unwind=2
int seen;
void visit(int n) { if (n == 5000) seen = 1; if (n > 0) visit(n - 1); }
int main(void) {
  visit(nondet_int());
  assert(!seen);
}
