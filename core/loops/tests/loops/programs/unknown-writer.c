// unknown/unknown UnknownFunction
void touch(int *);
int main(void) {
  for (int at = 0; at < 3; at++) touch(&at);
}
