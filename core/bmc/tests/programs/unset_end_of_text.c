// unsafe unwind=4 checks=uninitialised fault=UnsetInText
int main(void) {
  char word[8];
  word[0] = 'h';
  word[1] = 'i';
  word[7] = 0;
  puts(word); // fails
}
