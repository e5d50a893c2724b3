// terminates/terminates input_left tokens_left
char line[80];
while (fgets(line, sizeof line, stdin))
  for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) puts(word);
