// unknown/unknown
// If the names mean one file, the heading is read back and written again for ever.
FILE *from = fopen("old.txt", "r"), *to = fopen("new.txt", "w");
int c;
if (!from || !to) return 1;
fputs("heading", to);
while (fflush(to), (c = fgetc(from)) != EOF) fputc(c, to);
