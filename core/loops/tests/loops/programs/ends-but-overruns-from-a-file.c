// terminates/terminates OutsideObject File
FILE *in = fopen("marks.txt", "r");
int marks[3], n = 0;
while (in && fscanf(in, "%d", &marks[n]) == 1) n++;
