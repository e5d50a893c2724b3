// unsafe fault=OutOfBounds
int stack[150], top;
int main(void) {
  char command[20];
  while (scanf("%19s", command) == 1)
    if (strcmp(command, "push") == 0) stack[top++] = 1; // fails
}
