// <stdlib.h>. A function that seems to call itself names an instruction, and is
// here so that a pointer can point to it.

void *malloc(size_t size) { return malloc(size); }

void *calloc(size_t count, size_t size) { return calloc(count, size); }

void free(void *block) { free(block); }

void exit(int status) { exit(status); }

typedef struct { void (*handlers[32])(void); int count; } __exit_list;

__exit_list __at_exit;

int atexit(void (*handler)(void)) {
  // The real library has room for any number.
  if (__at_exit.count == 32) return __host_unmodelled(), __host_approximate(), -1;
  __at_exit.handlers[__at_exit.count++] = handler;
  return 0;
}

void __run_exit_handlers(void) {
  while (__at_exit.count) __at_exit.handlers[--__at_exit.count]();
}

void abort(void) { abort(); }

int rand(void) { return rand(); }

long random(void) { return rand(); }

void srand(unsigned seed) { __host_seed(seed); }

void srandom(unsigned seed) { __host_seed(seed); }

int errno;

int abs(int x) { return __checked(-x), x < 0 ? -x : x; }

long labs(long x) { return __checked(-x), x < 0 ? -x : x; }

long long llabs(long long x) { return __checked(-x), x < 0 ? -x : x; }

typedef struct { int quot, rem; } div_t;

typedef struct { long quot, rem; } ldiv_t;

typedef struct { long long quot, rem; } lldiv_t;

lldiv_t lldiv(long long x, long long y) { return (lldiv_t){__checked(x / y), x % y}; }

intmax_t imaxabs(intmax_t x) { return __checked(-x), x < 0 ? -x : x; }

void *aligned_alloc(size_t alignment, size_t size) { return malloc(size); }

div_t div(int x, int y) { return (div_t){__checked(x / y), x % y}; }

ldiv_t ldiv(long x, long y) { return (ldiv_t){__checked(x / y), x % y}; }

int system(const char *command) { return command ? __host_command(command), __world_system(-1, __INT_MAX__) : 1; }

// A string of `size` bytes, of any contents, that nobody frees.
char *__any_text(size_t size) {
  char *text = __allocate_lasting(size);
  text[size - 1] = 0;
  return text;
}

char *getenv(const char *name) {
  // Asking twice for one name gives one answer.
  static char last[64], *value;
  if (*last && !strcmp(name, last)) return value;
  strcpy(last, strlen(name) < sizeof last ? name : "");
  long size = __world_environment(0, __INT_MAX__);
  return value = size ? __any_text(size) : NULL;
}

char *setlocale(int category, const char *locale) {
  if (locale && !strcmp(locale, "C")) return "C";
  __host_loose();
  return locale && __world_locale(0, 1) ? NULL : "C";
}

unsigned sleep(unsigned seconds) { return __host_sleep(seconds * 1000000LL), 0; }

int usleep(unsigned microseconds) { return __host_sleep(microseconds + 0LL), 0; }

void Sleep(unsigned milliseconds) { __host_sleep(milliseconds * 1000LL); }

void clrscr(void) {}

int SetConsoleOutputCP(unsigned page) { return 1; }

int atoi(const char *text) { return strtoll(text, NULL, 10); }

long atol(const char *text) { return strtoll(text, NULL, 10); }

long long atoll(const char *text) { return strtoll(text, NULL, 10); }

double atof(const char *text) { return strtod(text, NULL); }

float strtof(const char *text, char **end) { return strtod(text, end); }

long double strtold(const char *text, char **end) { return strtod(text, end) * 1.0L; }

unsigned long strtoul(const char *text, char **end, int radix) { return strtoull(text, end, radix); }

void *realloc(void *old, size_t size) {
  if (old && !size) return free(old), NULL;
  void *block = malloc(size);
  if (old && block) {
    size_t old_size = __CPROVER_OBJECT_SIZE(old);
    memcpy(block, old, old_size < size ? old_size : size);
    free(old);
  }
  return block;
}

// The magnitude of a number, or the greatest there is. Its sign goes to `*is_negative`.
unsigned long long __magnitude(const char *text, char **end, int radix, int *is_negative) {
  const char *at = text;
  if (radix < 0 || radix == 1 || radix > 36) return errno = EINVAL, *is_negative = 0;
  while (isspace(*at)) at++;
  *is_negative = *at == '-';
  if (*at == '-' || *at == '+') at++;
  if ((radix == 0 || radix == 16) && at[0] == '0' && (at[1] | 32) == 'x' && isxdigit(at[2]))
    at += 2, radix = 16;
  if (radix == 0) radix = *at == '0' ? 8 : 10;
  unsigned long long value = 0;
  for (; isalnum(*at); text = ++at) {
    int digit = isdigit(*at) ? *at - '0' : (*at | 32) - 'a' + 10;
    if (digit >= radix) break;
    value = value > (ULLONG_MAX - digit) / radix ? errno = ERANGE, ULLONG_MAX : value * radix + digit;
  }
  if (end) *end = (char *)text;
  return value;
}

unsigned long long strtoull(const char *text, char **end, int radix) {
  int is_negative;
  unsigned long long value = __magnitude(text, end, radix, &is_negative);
  return is_negative && value != ULLONG_MAX ? -value : value;
}

long long strtoll(const char *text, char **end, int radix) {
  int is_negative;
  unsigned long long value = __magnitude(text, end, radix, &is_negative);
  if (value > LLONG_MAX + 0ULL + is_negative) errno = ERANGE;
  if (value > LLONG_MAX) return is_negative ? LLONG_MIN : LLONG_MAX;
  return is_negative ? -(long long)value : (long long)value;
}

long strtol(const char *text, char **end, int radix) {
  long long value = strtoll(text, end, radix);
  if (value > LONG_MAX || value < LONG_MIN) errno = ERANGE;
  return value > LONG_MAX ? LONG_MAX : value < LONG_MIN ? LONG_MIN : value;
}

double strtod(const char *text, char **end) {
  double value = 0;
  int length = 0;
  sscanf(text, "%lf%n", &value, &length);
  // Unlike `sscanf`, it leaves an exponent that has no digits.
  if (length && (text[length - 1] == '+' || text[length - 1] == '-')) length--;
  if (length && (text[length - 1] | 32) == (memchr(text, 'x', length) ? 'p' : 'e')) length--;
  // The `x` of a bare `0x` is left too.
  if (length && (text[length - 1] | 32) == 'x') length--;
  if (end) *end = (char *)text + length;
  return value;
}

char *itoa(int value, char *to, int radix) {
  char *at = to;
  unsigned rest = value;
  if (value < 0 && radix == 10) *at++ = '-', rest = -rest;
  char *digits = at;
  do *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % radix];
  while (rest /= radix);
  *at = 0;
  strrev(digits);
  return to;
}

typedef typeof(int (*)(const void *, const void *)) __compar_fn_t;

// A merge sort, as glibc's is, so that equal elements keep their order.
void __merge_sort(char *base, size_t count, size_t size, int (*compare)(const void *, const void *), char *spare) {
  if (count < 2) return;
  char *left = base, *middle = base + count / 2 * size, *right = middle, *end = base + count * size;
  __merge_sort(left, count / 2, size, compare, spare);
  __merge_sort(right, count - count / 2, size, compare, spare);
  char *out = spare;
  for (; left < middle && right < end; out += size) {
    if (compare(left, right) <= 0) memcpy(out, left, size), left += size;
    else memcpy(out, right, size), right += size;
  }
  memcpy(out, left, middle - left);
  memcpy(base, spare, out - spare + (middle - left));
}

void qsort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  __merge_sort(base, count, size, compare, alloca(count * size));
}

void *bsearch(const void *key, const void *base, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  for (size_t low = 0, high = count; low < high;) {
    size_t middle = (low + high) / 2;
    char *element = (char *)base + middle * size;
    int order = compare(key, element);
    if (order == 0) return element;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return NULL;
}

// A run with more than three arguments cannot be replayed, or followed exactly. To an abstraction
// the later ones are arbitrary, as `vector` is.
void __set_arguments(int count, char **vector) {
  static char name[] = "main";
  if (count > 4) __host_approximate();
  vector[0] = name;
  if (count > 1) vector[1] = __any_argument();
  if (count > 2) vector[2] = __any_argument();
  if (count > 3) vector[3] = __any_argument();
  vector[count] = NULL;
}

// Linux allows none longer.
char *__any_argument(void) { return __any_text(1 + __VERIFIER_nondet_uint() % 131072); }
