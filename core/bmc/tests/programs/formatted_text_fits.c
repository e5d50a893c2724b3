// safe
#include <stdio.h>
#include <string.h>
int main(void) {
  char time[6], price[7], copy[6];
  int minutes = nondet_uint() % 1440, hours;
  sprintf(time, "%02d:%02d", minutes / 60, minutes % 60);
  assert(strlen(time) == 5 && time[0] <= '2');
  sprintf(price, "%.2f", minutes / 2.0);
  if (sscanf(time, "%d%s", &hours, copy) == 2) puts(copy);
}
