// unknown/unknown
int first[2], second[2];
for (int *p = first; p != second; p++) {}
