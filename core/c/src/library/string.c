// <string.h>, with the extras that Windows compilers have.

void *memcpy(void *to, const void *from, size_t size) { return memcpy(to, from, size); }

void *memmove(void *to, const void *from, size_t size) { return memmove(to, from, size); }

void *memset(void *to, int byte, size_t size) { return memset(to, byte, size); }

void bzero(void *to, size_t size) { memset(to, 0, size); }

int strcpy_s(char *to, size_t size, const char *from) { return strcpy(to, from), 0; }

int strcat_s(char *to, size_t size, const char *from) { return strcat(to, from), 0; }

int strcoll(const char *left, const char *right) { return strcmp(left, right); }

int strcasecmp(const char *left, const char *right) { return strncasecmp(left, right, SIZE_MAX); }

char *strdup(const char *text) { return strndup(text, SIZE_MAX); }

char *strerror(int number) {
  return number == 0 ? "Success" : number == ENOENT ? "No such file or directory"
       : number == EEXIST ? "File exists" : number == ENOMEM ? "Cannot allocate memory"
       : number == EINVAL ? "Invalid argument" : number == EDOM ? "Numerical argument out of domain"
       : number == ERANGE ? "Numerical result out of range" : number == EBADF ? "Bad file descriptor"
       : number == ESPIPE ? "Illegal seek" : (__host_approximate(), "Unknown error");
}

void bcopy(const void *from, void *to, size_t size) { memmove(to, from, size); }

char *stpcpy(char *to, const char *from) { return to + strlen(strcpy(to, from)); }

char *strsep(char **rest, const char *separators) {
  char *start = *rest;
  if (start && (*rest = strpbrk(start, separators))) *(*rest)++ = 0;
  return start;
}

char *strcasestr(const char *text, const char *part) {
  for (size_t length = strlen(part); strncasecmp(text, part, length); text++)
    if (!*text) return NULL;
  return (char *)text;
}

size_t wcslen(const wchar_t *text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

size_t strnlen(const char *text, size_t most) {
  size_t length = 0;
  while (length < most && text[length]) length++;
  return length;
}

char *strcpy(char *to, const char *from) {
  for (size_t at = 0; __apart(to, from, at + 1), (to[at] = from[at]); at++) {}
  return to;
}

char *strncpy(char *to, const char *from, size_t size) {
  size_t at = 0;
  for (; at < size && from[at]; at++) __apart(to, from, at + 1), to[at] = from[at];
  memset(to + at, 0, size - at);
  return to;
}

char *strcat(char *to, const char *from) {
  strcpy(to + strlen(to), from);
  return to;
}

char *strncat(char *to, const char *from, size_t most) {
  size_t start = strlen(to), length = strnlen(from, most);
  memcpy(to + start, from, length);
  to[start + length] = 0;
  return to;
}

char *strndup(const char *text, size_t most) {
  size_t length = strnlen(text, most);
  char *copy = calloc(length + 1, 1);
  return copy ? memcpy(copy, text, length) : NULL;
}

int strcmp(const char *left, const char *right) {
  size_t at = 0;
  while (left[at] && left[at] == right[at]) at++;
  return (unsigned char)left[at] - (unsigned char)right[at];
}

int strncmp(const char *left, const char *right, size_t most) {
  for (size_t at = 0; at < most; at++)
    if (left[at] != right[at] || !left[at]) return (unsigned char)left[at] - (unsigned char)right[at];
  return 0;
}

int strncasecmp(const char *left, const char *right, size_t most) {
  for (size_t at = 0; at < most; at++) {
    int order = tolower((unsigned char)left[at]) - tolower((unsigned char)right[at]);
    if (order || !left[at]) return order;
  }
  return 0;
}

int memcmp(const void *left, const void *right, size_t size) {
  const unsigned char *first = left, *second = right;
  // The real one compares many bytes at a time, wherever the first difference is.
  __require(__CPROVER_r_ok(left, size) && __CPROVER_r_ok(right, size));
  for (size_t at = 0; at < size; at++)
    if (first[at] != second[at]) return first[at] - second[at];
  return 0;
}

void *memchr(const void *block, int byte, size_t size) {
  for (size_t at = 0; at < size; at++)
    if (((char *)block)[at] == (char)byte) return (char *)block + at;
  return NULL;
}

char *strchr(const char *text, int c) {
  for (; *text != (char)c; text++)
    if (!*text) return NULL;
  return (char *)text;
}

char *strrchr(const char *text, int c) {
  const char *last = NULL;
  do
    if (*text == (char)c) last = text;
  while (*text++);
  return (char *)last;
}

char *strstr(const char *text, const char *part) {
  for (size_t length = strlen(part); strncmp(text, part, length); text++)
    if (!*text) return NULL;
  return (char *)text;
}

size_t strspn(const char *text, const char *accepted) {
  size_t length = 0;
  while (text[length] && strchr(accepted, text[length])) length++;
  return length;
}

size_t strcspn(const char *text, const char *rejected) {
  size_t length = 0;
  while (!strchr(rejected, text[length])) length++;
  return length;
}

char *strpbrk(const char *text, const char *sought) {
  text += strcspn(text, sought);
  return *text ? (char *)text : NULL;
}

char *strtok_r(char *text, const char *separators, char **rest) {
  if (!text) text = *rest;
  text += strspn(text, separators);
  *rest = text + strcspn(text, separators);
  if (!*text) return NULL;
  if (**rest) *(*rest)++ = 0;
  return text;
}

char *strtok(char *text, const char *separators) {
  static char *rest;
  return strtok_r(text, separators, &rest);
}

char *strrev(char *text) {
  for (char *left = text, *right = text + strlen(text); left < --right; left++) {
    char kept = *left;
    *left = *right;
    *right = kept;
  }
  return text;
}

char *strlwr(char *text) {
  for (char *at = text; *at; at++) *at = tolower(*at);
  return text;
}

char *strupr(char *text) {
  for (char *at = text; *at; at++) *at = toupper(*at);
  return text;
}
