// unknown/unknown
FILE *zeros = fopen("/dev/zero", "r");
while (zeros && fgetc(zeros) != EOF) {}
