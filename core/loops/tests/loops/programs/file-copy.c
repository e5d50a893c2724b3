// unknown/unknown HostFunction
// The two names may mean one file, which then grows as fast as it is read.
FILE *from = fopen("old.txt", "r+"), *to = fopen("new.txt", "a");
if (!from || !to) return 1;
while (!feof(from)) fputc(fgetc(from), to), fflush(to);
