// unknown
int main(int argc, char **argv) { if (argc > 9) assert(argv[9][0] != '-'); }
