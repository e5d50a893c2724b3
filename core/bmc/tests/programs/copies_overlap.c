// unsafe fault=Overlap
int main(void) {
  char text[16] = " padded";
  memmove(text + 1, text, 4);
  memcpy(text + 8, text, 8);
  memcpy(text, text + 1, 4); // fails
  strcpy(text, text + 1); // fails
  sprintf(text, "%.4s!", text); // fails
}
