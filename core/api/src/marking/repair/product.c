/* The start of a product program; see product.rs. It defines STEPCHECK_INPUTS before this. */
#include <stdio.h>

static int stepcheck_input[STEPCHECK_INPUTS], stepcheck_read;

/* One arbitrary position in the output is watched, which is cheaper than keeping all of it. */
static int stepcheck_watched, stepcheck_shown;
static long long stepcheck_seen;

static int stepcheck_next(void) {
  __VERIFIER_assume(stepcheck_read < STEPCHECK_INPUTS);
  return stepcheck_input[stepcheck_read++];
}

static int stepcheck_integer(long long value) {
  if (stepcheck_shown++ == stepcheck_watched) stepcheck_seen = value;
  return 1;
}

static int stepcheck_real(double value) {
  return stepcheck_integer(value * 100);
}

/* A text counts by its first letter. */
static int stepcheck_text(const char *text) {
  return STEPCHECK_WORDS && *text > ' ' && *text != '%' ? stepcheck_integer(*text) : 1;
}

static int stepcheck_scan(int *number) {
  return scanf("%d", number);
}

#define STEPCHECK_SHOW(x) \
  _Generic((x) + 0ULL, unsigned long long: stepcheck_integer, float: stepcheck_real, \
           double: stepcheck_real, default: stepcheck_text)(x)
#define STEPCHECK_READ(pointer) (*(pointer) = stepcheck_next(), 1)

/* Applies `f` to each of up to six arguments, from the left, and adds up the results. */
#define STEPCHECK_1(f, a) f(a)
#define STEPCHECK_2(f, a, ...) (f(a), 1 + STEPCHECK_1(f, __VA_ARGS__))
#define STEPCHECK_3(f, a, ...) (f(a), 1 + STEPCHECK_2(f, __VA_ARGS__))
#define STEPCHECK_4(f, a, ...) (f(a), 1 + STEPCHECK_3(f, __VA_ARGS__))
#define STEPCHECK_5(f, a, ...) (f(a), 1 + STEPCHECK_4(f, __VA_ARGS__))
#define STEPCHECK_6(f, a, ...) (f(a), 1 + STEPCHECK_5(f, __VA_ARGS__))
#define STEPCHECK_PICK(a, b, c, d, e, f, chosen, ...) chosen
#define STEPCHECK_EACH(f, ...) \
  STEPCHECK_PICK(__VA_ARGS__, STEPCHECK_6, STEPCHECK_5, STEPCHECK_4, STEPCHECK_3, STEPCHECK_2, \
                 STEPCHECK_1, none)(f, __VA_ARGS__)

#define scanf(format, ...) STEPCHECK_EACH(STEPCHECK_READ, __VA_ARGS__)
#define printf(...) STEPCHECK_EACH(STEPCHECK_SHOW, __VA_ARGS__)
#define puts(text) stepcheck_text(text)
