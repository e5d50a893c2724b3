// <stdio.h>, on the interpreter's host functions. Files last for one run.

typedef struct _IO_FILE FILE;

int vfprintf(FILE *stream, const char *format, va_list list) { return __host_print(stream, format, list); }

int vprintf(const char *format, va_list list) { return __host_print(stdout, format, list); }

int vsnprintf(char *to, size_t size, const char *format, va_list list) { return __host_format(to, size, format, list); }

int vsprintf(char *to, const char *format, va_list list) { return __host_format(to, SIZE_MAX, format, list); }

int putchar(int c) { return putchar(c); }

int puts(const char *text) { return puts(text); }

int getchar(void) { return getchar(); }

int fputc(int c, FILE *stream) { return __host_put(stream, c); }

int putc(int c, FILE *stream) { return __host_put(stream, c); }

int fputs(const char *text, FILE *stream) { return fprintf(stream, "%s", text) < 0 ? EOF : 1; }

void perror(const char *text) { fprintf(stderr, "%s%s%s\n", text ? text : "", text && *text ? ": " : "", strerror(errno)); }

int fgetc(FILE *stream) { return stream == stdin ? getchar() : __host_get(stream); }

int getc(FILE *stream) { return fgetc(stream); }

int ungetc(int c, FILE *stream) { return c == EOF ? EOF : __host_unget(stream, c); }

int feof(FILE *stream) { return __host_at_end(stream); }

int ferror(FILE *stream) { return __host_has_failed(stream); }

void clearerr(FILE *stream) { __host_clear(stream); }

int fflush(FILE *stream) { return __host_flush(stream); }

void setbuf(FILE *stream, char *buffer) { setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ); }

int setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
  // The real library writes to that buffer whenever it likes.
  if (buffer) __host_unmodelled();
  // When a file's bytes arrive would show.
  if (stream != stdin && stream != stdout && stream != stderr) __host_approximate();
  return __host_flush(stream), mode < _IOFBF || mode > _IONBF ? EOF : 0;
}

// Whether a file that the run has not met yet exists.
int __was_there(const char *name) { return !__host_knows(name) && __world_file(0, 1); }

// That makes no difference to a file that is only written.
int __was_there_for(const char *name, const char *mode) {
  return (mode[0] == 'r' || (mode[0] == 'a' && mode[1]) || (mode[0] && mode[1] == 'x')) && __was_there(name);
}

FILE *fopen(const char *name, const char *mode) { return (FILE *)__host_open(name, mode, __was_there_for(name, mode) | __unwritable()); }

FILE *freopen(const char *name, const char *mode, FILE *stream) {
  if (!name) return __host_unmodelled(), __host_approximate(), stream;
  return (FILE *)__host_reopen(name, mode, __was_there_for(name, mode), stream);
}

FILE *tmpfile(void) {
  FILE *stream = (FILE *)__host_open("\1", "w+", 0);
  __host_rename("\1", NULL, 0);
  return stream;
}

int fopen_s(FILE **stream, const char *name, const char *mode) { return !(*stream = fopen(name, mode)); }

int fclose(FILE *stream) { return __host_close(stream); }

int remove(const char *name) { return __host_rename(name, NULL, __was_there(name)); }

int rename(const char *name, const char *new_name) { return __host_rename(name, new_name, __was_there(name)); }

int fgetpos(FILE *stream, fpos_t *position) { return (*position = ftell(stream)) < 0 ? -1 : 0; }

int fsetpos(FILE *stream, const fpos_t *position) { return fseek(stream, *position, SEEK_SET); }

int vscanf(const char *format, va_list list) { return __host_scan(stdin, format, list); }

int vsscanf(const char *text, const char *format, va_list list) { return __host_scan_text(text, format, list); }

int fseek(FILE *stream, long offset, int whence) { return __host_seek(stream, offset, whence) < 0 ? -1 : 0; }

long ftell(FILE *stream) { return __host_tell(stream); }

void rewind(FILE *stream) { __host_seek(stream, 0L, SEEK_SET), __host_clear(stream); }

int printf(const char *format, ...) {
  va_list list;
  va_start(list, format);
  return __host_print(stdout, format, list);
}

int fprintf(FILE *stream, const char *format, ...) {
  va_list list;
  va_start(list, format);
  return __host_print(stream, format, list);
}

int sprintf(char *to, const char *format, ...) {
  va_list list;
  va_start(list, format);
  return __host_format(to, SIZE_MAX, format, list);
}

int snprintf(char *to, size_t size, const char *format, ...) {
  va_list list;
  va_start(list, format);
  return __host_format(to, size, format, list);
}

int scanf(const char *format, ...) {
  va_list list;
  va_start(list, format);
  return __host_scan(stdin, format, list);
}

int fscanf(FILE *stream, const char *format, ...) {
  va_list list;
  va_start(list, format);
  return __host_scan(stream, format, list);
}

int sscanf(const char *text, const char *format, ...) {
  va_list list;
  va_start(list, format);
  return __host_scan_text(text, format, list);
}

char *fgets(char *line, int size, FILE *stream) {
  int length = 0, c = 0;
  while (length < size - 1 && c != '\n' && (c = fgetc(stream)) != EOF) line[length++] = c;
  if (size <= 0 || (length == 0 && c == EOF)) return __excuse(line), NULL;
  line[length] = 0;
  return line;
}

char *gets(char *line) {
  int length = 0, c;
  while ((c = getchar()) != EOF && c != '\n') line[length++] = c;
  if (length == 0 && c == EOF) return __excuse(line), NULL;
  line[length] = 0;
  return line;
}

char *gets_s(char *line, ...) { return gets(line); }

ssize_t getline(char **line, size_t *size, FILE *stream) { return getdelim(line, size, '\n', stream); }

ssize_t getdelim(char **line, size_t *size, int end, FILE *stream) {
  size_t length = 0;
  if (!*line || !*size) *line = malloc(*size = 120);
  for (int c = EOF; c != end && (c = fgetc(stream)) != EOF; (*line)[length] = 0) {
    if (length + 2 > *size) *line = realloc(*line, *size *= 2);
    (*line)[length++] = c;
  }
  return length ? length : -1;
}

size_t fread(void *to, size_t size, size_t count, FILE *stream) {
  size_t done = 0;
  for (int c; done < size * count && (c = fgetc(stream)) != EOF;) ((char *)to)[done++] = c;
  return __excuse(to), size ? done / size : 0;
}

size_t fwrite(const void *from, size_t size, size_t count, FILE *stream) {
  size_t done = 0;
  while (done < size * count && __host_put(stream, ((char *)from)[done]) != EOF) done++;
  return size ? done / size : 0;
}
