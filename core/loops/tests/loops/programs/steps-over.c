// diverges/diverges StepsOver
void climb(unsigned top) {
  for (unsigned stair = 0; stair != top; stair += 4);
}
