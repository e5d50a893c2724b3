// diverges/diverges FailedRead
char word[20] = "";
int count = 0;
for (; strcmp(word, "end"); count++) scanf("%19s", word);
printf("%d\n", count);
