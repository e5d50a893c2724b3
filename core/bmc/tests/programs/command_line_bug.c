// unsafe
int main(int argc, char **argv) {
  if (argc > 4) return argv[4][0];
  if (argc > 2) assert(argv[2][0] != '-'); // fails
  return argv[1][0]; // fails
}
