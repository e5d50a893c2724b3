// diverges/diverges CannotReach
int main(void) {
  for (unsigned char level = 0; level <= 255; level++);
}
