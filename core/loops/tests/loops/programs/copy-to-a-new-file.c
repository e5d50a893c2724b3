// terminates/terminates file_left
FILE *from = fopen("old.txt", "r"), *to = fopen("new.txt", "w");
int c;
if (!from || !to) return 1;
while ((c = fgetc(from)) != EOF) fputc(c, to);
