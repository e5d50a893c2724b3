// safe
struct flags { unsigned low : 1, high : 1; };
int main(void) {
  int best, has_best = getchar() == 'y';
  struct flags flags;
  flags.low = 1;
  if (has_best) best = 3;
  int shown = has_best ? best : flags.low, is_big = has_best && best > 2;
  return shown + is_big;
}
