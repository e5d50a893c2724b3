// unsafe fault=WrongArgument
int main(void) {
  double weight = 0;
  float height = 0;
  int age = -1, initial = 0;
  long count = 0;
  char name[9] = "";
  scanf("%f", &weight); // fails
  scanf("%c", &initial); // fails
  sscanf("1", "%d", &count); // fails
  scanf("%.1f", &height); // fails
  scanf("%lf %f %ld %8s %*d", &weight, &height, &count, name);
  printf("%d", &age); // fails
  printf("%ld", age); // fails
  fprintf(stderr, "%d", weight); // fails
  printf("%*d %f %lf %s %c %zu %d %p 100%%", 3, age, height, weight, name, initial, sizeof age, count, &age);
}
