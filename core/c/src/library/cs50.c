// <cs50.h>: the part of `get_string` that comes after its first byte. See `lower/cs50.rs`.

// The line ends at LF, CR or CRLF. Its block has no spare byte, and is the library's to free.
char *__rest_of_line(int c) {
  size_t length = 0, room = 128;
  char first[128], *text = first;
  for (; c != EOF && c != '\n' && c != '\r'; c = getchar()) {
    if (length == room) text = memcpy(__allocate_lasting(room *= 2), text, length);
    text[length++] = c;
  }
  if (c == '\r') scanf("%*1[\n]");
  char *line = memcpy(__allocate_lasting(length + 1), text, length);
  line[length] = 0;
  return line;
}
