// terminates/terminates file_left
FILE *from = fopen("old.txt", "r+"), *to = fopen("new.txt", "w");
if (!from || !to) return 1;
while (!feof(from)) fputc(fgetc(from), to);
