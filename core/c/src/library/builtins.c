// gcc's bit-counting built-ins, less their `__builtin_`, and what glibc's headers expand to.

int popcount(unsigned x) { return popcountll(x); }

int popcountl(unsigned long x) { return popcountll(x); }

int parity(unsigned x) { return popcountll(x) & 1; }

int ctz(unsigned x) { return popcountll(~x & (x - 1)); }

int ctzl(unsigned long x) { return popcountll(~x & (x - 1)); }

int ctzll(unsigned long long x) { return popcountll(~x & (x - 1)); }

int clz(unsigned x) { return clzll(x) - 64 + 8 * sizeof x; }

int clzl(unsigned long x) { return clzll(x) - 64 + 8 * sizeof x; }

int ffs(int x) { return x ? ctz(x) + 1 : 0; }

uint16_t bswap16(uint16_t x) { return x << 8 | x >> 8; }

uint32_t bswap32(uint32_t x) { return (uint32_t)bswap16(x) << 16 | bswap16(x >> 16); }

uint64_t bswap64(uint64_t x) { return (uint64_t)bswap32(x) << 32 | bswap32(x >> 32); }

int popcountll(unsigned long long x) {
  x -= x >> 1 & 0x5555555555555555;
  x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
  x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
  x += x >> 8, x += x >> 16, x += x >> 32;
  return x & 127;
}

int clzll(unsigned long long x) {
  x |= x >> 1, x |= x >> 2, x |= x >> 4, x |= x >> 8, x |= x >> 16, x |= x >> 32;
  return popcountll(~x);
}

int parityl(unsigned long x) { return popcountll(x) & 1; }

int parityll(unsigned long long x) { return popcountll(x) & 1; }

int ffsl(long x) { return x ? ctzl(x) + 1 : 0; }

int ffsll(long long x) { return x ? ctzll(x) + 1 : 0; }

int *__errno_location(void) { return &errno; }

const unsigned short **__ctype_b_loc(void) {
  static const unsigned short classes[384] = {
      [128 ... 136] = 2, [137] = 0x2003, [138 ... 141] = 0x2002, [142 ... 159] = 2, [160] = 0x6001,
      [161 ... 254] = 0xc004, [176 ... 185] = 0xd808, [193 ... 198] = 0xd508, [199 ... 218] = 0xc508,
      [225 ... 230] = 0xd608, [231 ... 250] = 0xc608, [255] = 2};
  static const unsigned short *table = classes + 128;
  return &table;
}
