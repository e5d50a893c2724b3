// unsafe fault=Unset
int main(void) {
  int mark, grade;
  if (scanf("%d", &mark) != 1) return 1;
  if (mark > 60) grade = 1;
  if (mark < 60) grade = 0;
  printf("%d", grade); // fails
  printf("%d", grade);
}
