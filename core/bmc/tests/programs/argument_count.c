// safe
int main(int argc, char **argv) { assert(argc > 0); }
