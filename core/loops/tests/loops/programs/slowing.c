// terminates/terminates
void fall(int height, int speed) {
  while (height > 0 && speed > -1000000) height += speed--;
}
