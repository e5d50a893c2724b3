// bounded unwind=7
int main(void) { int i = 0; while (i < 8) i++; assert(i == 0); }
