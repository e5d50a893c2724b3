// terminates/terminates
void halve(void) {
  for (float size = 100; size > 1; size /= 2);
}
