// safe unwind=4 checks=uninitialised
int main(void) {
  int n, pair[2];
  char c, word[4];
  scanf("%d%d", &n, &pair[1]);
  scanf("%3s %c", word, &c);
  printf("%d %d %c %c", n, pair[1], word[0], c);
}
