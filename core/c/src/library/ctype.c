// <ctype.h>, in the "C" locale. True is glibc's mask, not 1, kept within an 8-bit `int` if need be.
// glibc looks a class up in a table, so it must be given a character or `EOF`.

int isdigit(int c) { return __require(c >= -128 && c <= 255), c >= '0' && c <= '9' ? 2048 % __INT_MAX__ : 0; }

int islower(int c) { return __require(c >= -128 && c <= 255), c >= 'a' && c <= 'z' ? 512 % __INT_MAX__ : 0; }

int isupper(int c) { return __require(c >= -128 && c <= 255), c >= 'A' && c <= 'Z' ? 256 % __INT_MAX__ : 0; }

int isalpha(int c) { return __require(c >= -128 && c <= 255), (c | 32) >= 'a' && (c | 32) <= 'z' ? 1024 % __INT_MAX__ : 0; }

int isalnum(int c) { return __require(c >= -128 && c <= 255), isalpha(c) || isdigit(c) ? 8 : 0; }

int isxdigit(int c) { return __require(c >= -128 && c <= 255), isdigit(c) || ((c | 32) >= 'a' && (c | 32) <= 'f') ? 4096 % __INT_MAX__ : 0; }

int isspace(int c) { return __require(c >= -128 && c <= 255), c == ' ' || (c >= '\t' && c <= '\r') ? 8192 % __INT_MAX__ : 0; }

int isblank(int c) { return __require(c >= -128 && c <= 255), c == ' ' || c == '\t'; }

int iscntrl(int c) { return __require(c >= -128 && c <= 255), (c >= 0 && c < ' ') || c == 127 ? 2 : 0; }

int isprint(int c) { return __require(c >= -128 && c <= 255), c >= ' ' && c < 127 ? 16384 % __INT_MAX__ : 0; }

int isgraph(int c) { return __require(c >= -128 && c <= 255), c > ' ' && c < 127 ? 32768 % __INT_MAX__ : 0; }

int toascii(int c) { return c & 127; }

int ispunct(int c) { return __require(c >= -128 && c <= 255), isgraph(c) && !isalnum(c) ? 4 : 0; }

int isascii(int c) { return c >= 0 && c <= 127; }

int tolower(int c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }

int toupper(int c) { return c >= 'a' && c <= 'z' ? c - 32 : c; }
