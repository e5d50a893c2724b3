// unknown/unknown
while (getchar() != EOF) fseek(stdin, 0, SEEK_SET);
