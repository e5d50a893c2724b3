// diverges/diverges
FILE *log = fopen("log.txt", "a");
char line[8];
while (log && !feof(log)) fgets(line, 8, log);
