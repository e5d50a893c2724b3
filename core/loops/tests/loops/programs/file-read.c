// terminates/terminates file_left
FILE *from = fopen("old.txt", "r+");
if (!from) return 1;
while (!feof(from)) putchar(fgetc(from));
