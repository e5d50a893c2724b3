// diverges/diverges
void retry(int tries) {
again:
  tries |= 1;
  if (tries != 4) goto again;
}
