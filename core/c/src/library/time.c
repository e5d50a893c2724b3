// <time.h>. The clock and the time zone are the world's to choose. A plain run is in UTC.

clock_t clock(void) { return __world_clock(sizeof(long) < 8 ? LONG_MIN : 0, sizeof(long) < 8 ? LONG_MAX : 1LL << 60); }

double difftime(time_t end, time_t start) { return (double)end - start; }

time_t time(time_t *now) {
  // Linux cannot set its clock outside these years.
  time_t value = __world_time(0, sizeof(long) < 8 ? LONG_MAX : 1LL << 33);
  if (now) *now = value;
  return value;
}

typedef struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; } __tm;

// Days from 1970 to the first of a month. Years are taken to start in March, after the leap day.
long long __days_before(long long year, int month) {
  long long months = (year + 4800) * 12 + month - 2, years = months / 12;
  return 365 * years + years / 4 - years / 100 + years / 400 + (153 * (months % 12) + 2) / 5 - 2472632;
}

struct tm *gmtime(const time_t *when) {
  static struct tm parts;
  if (*when > 67768036191676799LL || *when < -67768040609740800LL) return errno = EOVERFLOW, NULL;
  long long seconds = (*when % 86400 + 86400) % 86400, days = (*when - seconds) / 86400;
  long long year = 1968 + days * 400 / 146097;
  int month = 0;
  while (__days_before(year + 1, 0) <= days) year++;
  while (__days_before(year, month + 1) <= days) month++;
  parts = (struct tm){seconds % 60, seconds / 60 % 60, seconds / 3600, days - __days_before(year, month) + 1,
                      month, year - 1900, (days % 7 + 11) % 7, days - __days_before(year, 0)};
  return &parts;
}

// Seconds east of Greenwich.
long __time_zone(void) { return __world_time_zone(-26, 26) * 1800; }

struct tm *localtime(const time_t *when) {
  time_t local = *when + __time_zone();
  // Summer time, and zones between the half hours, are not modelled.
  __host_loose();
  return gmtime(&local);
}

time_t mktime(struct tm *parts) {
  long long days = __days_before(parts->tm_year + 1900, parts->tm_mon) + parts->tm_mday - 1;
  time_t when = ((days * 24 + parts->tm_hour) * 60 + parts->tm_min) * 60 + parts->tm_sec;
  *parts = *gmtime(&when);
  __host_loose();
  return when - __time_zone();
}

char *asctime(const struct tm *parts) {
  static char text[64];
  sprintf(text, "%.3s %.3s%3d %02d:%02d:%02d %d\n", "SunMonTueWedThuFriSat" + 3 * parts->tm_wday,
          "JanFebMarAprMayJunJulAugSepOctNovDec" + 3 * parts->tm_mon, parts->tm_mday,
          parts->tm_hour, parts->tm_min, parts->tm_sec, parts->tm_year + 1900);
  return text;
}

char *ctime(const time_t *when) { return asctime(localtime(when)); }

// One conversion of `strftime`, in the "C" locale.
void __time_field(char *to, char letter, const struct tm *parts) {
  static const char *const days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
  static const char *const months[] = {"January", "February", "March", "April", "May", "June", "July",
                                       "August", "September", "October", "November", "December"};
  switch (letter) {
    case 'a': case 'A': sprintf(to, letter == 'a' ? "%.3s" : "%s", days[parts->tm_wday]); break;
    case 'b': case 'B': sprintf(to, letter == 'b' ? "%.3s" : "%s", months[parts->tm_mon]); break;
    case 'Y': sprintf(to, "%d", parts->tm_year + 1900); break;
    case 'y': sprintf(to, "%02d", parts->tm_year % 100); break;
    case 'm': sprintf(to, "%02d", parts->tm_mon + 1); break;
    case 'd': case 'e': sprintf(to, letter == 'd' ? "%02d" : "%2d", parts->tm_mday); break;
    case 'j': sprintf(to, "%03d", parts->tm_yday + 1); break;
    case 'w': sprintf(to, "%d", parts->tm_wday); break;
    case 'H': sprintf(to, "%02d", parts->tm_hour); break;
    case 'I': sprintf(to, "%02d", (parts->tm_hour + 11) % 12 + 1); break;
    case 'M': sprintf(to, "%02d", parts->tm_min); break;
    case 'S': sprintf(to, "%02d", parts->tm_sec); break;
    case 'p': strcpy(to, parts->tm_hour < 12 ? "AM" : "PM"); break;
    case 'Z': __host_loose(), strcpy(to, "UTC"); break;
    case 'F': strftime(to, 64, "%Y-%m-%d", parts); break;
    case 'D': case 'x': strftime(to, 64, "%m/%d/%y", parts); break;
    case 'T': case 'X': strftime(to, 64, "%H:%M:%S", parts); break;
    case 'R': strftime(to, 64, "%H:%M", parts); break;
    case 'c': strftime(to, 64, "%a %b %e %T %Y", parts); break;
    case '%': strcpy(to, "%"); break;
    default: __host_approximate(), sprintf(to, "%%%c", letter);
  }
}

size_t strftime(char *to, size_t size, const char *format, const struct tm *parts) {
  size_t length = 0;
  for (; *format; format++) {
    char field[64] = {*format};
    if (*format == '%' && format[1]) __time_field(field, *++format, parts);
    if (length + strlen(field) >= size) return 0;
    length = stpcpy(to + length, field) - to;
  }
  if (length < size) to[length] = 0;
  return length;
}
