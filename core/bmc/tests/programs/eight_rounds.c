// safe unwind=8
int main(void) { int i = 0; while (i < 8) i++; assert(i == 8); }
