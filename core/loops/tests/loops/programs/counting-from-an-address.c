// unknown/unknown
int g;
unsigned low = (unsigned long)&g % 4096;
while (low != 0) {}
