// terminates/terminates Multiphase
void fall(int height, int speed) {
  while (height > 0) height += speed--;
}
