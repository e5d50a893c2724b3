//! Programs all of whose runs end, over most of C. Each mixes plain statements with those of one
//! or two themes.

use super::{Grammar, expand};
use fastrand::Rng;

/// No loop's body runs more often than this, and no recursion goes deeper.
pub const MOST_ROUNDS: u32 = 8;

/// Each probe fails for some value of its last input, and replays only if the formula and the
/// interpreter agree on everything that the program has computed.
const PROGRAM: &str = r#"#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int x, y, z, a[3] = {1, 2, 3}, b[20], big[150], m[2][3], *p = &z, *h, *many[3] = {&x, &z, a};
unsigned u; long long w; unsigned char c; short t; _Bool flag; float f; double d;
struct S { char c; long w; int v[2], *p; unsigned lo : 3; int mid : 4; } s, all[2];
union { long long w; unsigned char bytes[8]; short halves[2]; } both;
struct node { int v; struct node *next; } *list;
char text[8] = "ab", word[6] = "1 -2", *at = text;
int helper(int k) { if (k > 3) return k; z++; return $small; }
int down(int k) { return k > 0 ? down(k - 1) + b[k]++ : z; }
int (*choice)(int) = helper;
struct S changed(struct S old) { old.v[y & 1] ^= x; old.lo++; return old; }
int sum(int n, ...) { va_list rest; va_start(rest, n); int r = 0; while (n--) r ^= va_arg(rest, int); return r; }
void push(int v) { struct node *n = malloc(sizeof *n); n->v = v; n->next = list; list = n; }
void pop(void) { struct node *n = list; list = n->next; free(n); }
int order(const void *l, const void *r) { return (*(int *)l > *(int *)r) - (*(int *)l < *(int *)r); }
int main(void) {
signed char first = nondet_char(); x = first; y = (nondet_uchar() & 3) - 1; h = calloc(2, sizeof *h);
$block $block
end: assert($test);
unsigned long long state = 0;
#define SEE(v) state = (state << 5 ^ state >> 59) ^ (v);
SEE(x) SEE(y) SEE(z) SEE(u) SEE(w) SEE(c) SEE(t) SEE(flag) SEE(a[0]) SEE(a[1]) SEE(a[2]) SEE(b[1]) SEE(b[3])
SEE(big[first & 127]) SEE(m[1][1]) SEE(s.c) SEE(s.w) SEE(s.v[1]) SEE(s.lo) SEE(s.mid) SEE(all[1].w) SEE(both.w)
SEE(f < d) SEE(*(long long *)text) SEE(word[2]) SEE(list ? list->v : 0) SEE(p == &z) SEE(at == text)
if (first == $probe) assert(nondet_ulonglong() != state);
if (first == $probe) assert(nondet_ulonglong() != state);
if (first == $probe && y > 0) assert(nondet_ulonglong() != state);
free(h);
}
"#;

const COMMON: &Grammar = &[
    ("probe", "0 | 1 | 2 | 3 | 5 | -1 | -2 | 64 | 100 | 127 | -128 | -77"),
    (
        "number",
        "1 | 0 | 2 | 3 | 7 | 8 | 100 | (-1) | 255u | __INT_MAX__ | (-__INT_MAX__ - 1) | 4294967296LL",
    ),
    ("small", "x | y | z | 1 | 2 | (x & 3) | (z - y)"),
    (
        "place",
        "z | x | y | z | u | w | c | t | flag | a[1] | a[y & 1] | a[u % 3] | b[y + 2] | $spot | $spot | $spot",
    ),
    ("operator", "+ | + | - | - | * | & | & | ^ | ^ | < | == | >= | && | || | / | % | << | >>"),
    ("type", "int | unsigned | char | unsigned char | short | long long | unsigned long | _Bool"),
    (
        "value",
        "x | $place | $place | $number | ($value $operator $value) | ($place $operator $number) | ($place $operator $small) \
        | ($type)$value | (~$place) | (-$place) | ($place|$small) | ($test ? $value : $small) | (u / 3 + u % 5) | (x >> 2)",
    ),
    ("compare", "< | <= | != | != | == | >"),
    (
        "test",
        "x $compare 2 | $value $compare $small | $place $compare $number | x $compare $probe | y $compare 1 \
        | ($test && $test) | ($test || $test)",
    ),
    (
        "block",
        "$statement | $statement $statement | $statement $statement $statement | $statement $statement $statement $statement",
    ),
    (
        "statement",
        "z++;\n | $place = $value;\n | $place = $value;\n | $place $update;\n | $themed\n | $themed\n | $themed\n | $themed\n | $themed\n \
        | if ($test) {\n$block} else {\n$statement}\n | if ($test) $statement | $loop\n | $loop\n | assert($test || $test);\n \
        | if ($test && $test) $leave\n \
        | switch ($small) { case 0: $statement case 1: $statement break; default: $statement case 3: ; }\n",
    ),
    ("update", "++ | -- | += 2 | ^= x | -= y | *= 3 | >>= 1"),
    ("leave", "goto end; | goto end; | return 0; | exit(0); | assume(x != 3); | assume($test);"),
    ("rounds", "2 | 3 | (x & 3) + 1 | (y & 1) * 3 | y + 1 & 3"),
    (
        "loop",
        "for (int k = 0; k < 3; k++) $sweep | for (int k = y & 3; k < 5; k++) $sweep | for (int k = 4; k > (x & 3); k--) $sweep \
        | for (int n = $rounds, k = 0; k < n; k++) {\n$block $skip} | { int n = $rounds; do {\n$statement $skip $statement} while (--n > 0); } \
        | for (int n = x & 7; n; n--) { $statement }",
    ),
    ("skip", "; | ; | if ($test) break; | if ($test) continue;"),
    (
        "sweep",
        "b[k] = k; | b[k] = x; | b[k + 1] = b[k]; | b[k]++; | z += b[k]; | assert(b[k] != 3); | if (k != z) b[k] = 1; | $themed",
    ),
];

/// For each theme, its places, its statements, and whether the model of them is exact.
const THEMES: &[(&str, &str, bool)] = &[
    (
        "*p | *p | *many[u % 3] | h[z & 1] | a[y] | m[y & 1][c % 3] | big[x & 127] | big[c % 150] | ((char *)big)[x & 127]",
        "p = &x; | p = a + (y & 1); | p = h; | p = x > 0 ? a : &y; | many[y & 1] = p; | p = many[c % 3]; | if ($test) p++; \
        | if ($test && $test) p = 0; | z = p == h; | if (p == a || p == a + 1) z = p - a; | p = (int *)(size_t)p; \
        | { int local = x; if ($test && $test) p = &local; z += local; } | { int v[(y & 3) + 1]; v[0] = x; v[y & 3] = 2; z = v[0]; } \
        | p = big + (x & 63); | memcpy(&p, many + (y & 1), sizeof p); | { int *copy[150] = {0}; copy[x & 127] = p; if (copy[3]) p = copy[3]; }",
        true,
    ),
    (
        "*h | h[z & 1] | *p | b[x & 15]",
        "push($value); | push(x); | if (list) pop(); | if ($test && $test) pop(); | if (list && list->next) list->next->v++; \
        | for (int n = 0; n < 3 && list; n++) pop(); | if ($test && $test) free(h); | if (list) p = &list->v; | p = h + 1; \
        | h = realloc(h, ((y & 1) + 2) * sizeof *h); | { int *n = calloc((x & 7) + 2, sizeof *n); n[x & 7] = z; free(h); h = n; } \
        | if (list && list->next) { struct node *n = list->next; list->next = n->next; n->next = list; list = n; }",
        true,
    ),
    (
        "s.c | s.w | s.v[y & 1] | s.lo | s.mid | all[y & 1].w | all[x & 1].mid | both.w | both.bytes[x & 7] | both.halves[y & 1] \
        | ((char *)&s.w)[y & 1] | *(short *)(both.bytes + (x & 3)) | ((unsigned char *)a)[c % sizeof a]",
        "s = all[y & 1]; | all[x & 1] = s; | s = changed(s); | s.p = &z; | if (s.p) *s.p = x; | s = (struct S){x, y, {z}}; \
        | memset(a, x, y & 3); | memmove(a, b + 1, (y + 1) & 3); | memmove(both.bytes + 1, both.bytes, x & 7); | memset(&s, 0, sizeof s); \
        | memcpy(&w, text, x & 7); | z = memcmp(a, b, x & 3) < 0; | memset(big, y, x & 127); | memcpy(b, big + (x & 7), sizeof b);",
        true,
    ),
    (
        "z | w",
        "f = x; | d = $small / 3.0; | f += 0.1f; | d = d * f - 1; | f = d; | d = u; | z = f < d; | z = f == x; | f = -f / (y + 2); \
        | if (fabs(d) < 100) z = d; | d = floor(d); | d = ceil(x / 4.0); | d = round(x / 2.0); | f = f * 1e30f; | w = f != f; \
        | if (d >= 0 && d < 1e9) w = d; | d = 1.0 / y; | d = trunc(f);",
        true,
    ),
    (
        "z | u",
        "y = helper(z); | u = down(x & 3); | choice = $test ? down : helper; | z = choice(y & 3); | z = sum(y + 1 & 3, x, z, 7); \
        | z = abs(x); | c = toupper(x & 127); | flag = isdigit(x & 127); | qsort(a, 2, sizeof *a, order); \
        | { __label__ top, inside; int n = y & 3; if ($test) goto inside; top: z ^= n; inside: u += 3; if (n-- > 0) goto top; }",
        true,
    ),
    (
        "text[y + 1 & 3] | text[x & 7] | *at | word[c % 6]",
        "z = strlen(text); | strcpy(text, word); | strcat(text, \"xy\"); | z = strcmp(text, word) < 0; | strncpy(text, word, x & 7); \
        | at = strchr(text, 'b') ? strchr(text, 'b') : word; | memset(text, 'a', x & 15); | puts(at); | printf(\"%d %s\", x, text); \
        | printf(\"%.8s\", text); | fprintf(stderr, \"%s\", word); | if ($test && $test) printf(\"%d %d\", x); | at = text + (x & 7); \
        | z = sprintf(text, \"%d\", $small); | sprintf(word, \"%s\", text); | z = snprintf(word, x & 3, \"%c%3x\", x, c); \
        | sprintf(text, \"%-2u:%02d\", c, y); | z = snprintf(text, 8, \"%+.2d%.1s\", x, word); | z = sprintf(text, \"%lld\", w);",
        true,
    ),
    (
        "z | c | text[x & 7]",
        "z = scanf(\"%d\", &y) + 1; y &= 1; | c = getchar(); | z = scanf(\"%3s\", text); | scanf(\"%s\", text); | z = scanf(\" %c\", &c); \
        | z = scanf(\",\"); | z = scanf(\"%3[a-z]\", text); | z = scanf(\"%d,%d\", a, a + 1); | flag = !fgets(text, 4, stdin); \
        | t = scanf(\"%2d\", &z); | t = scanf(\"%x\", &u); | t = scanf(\"%f\", &f); | { int raw[3]; raw[y & 1] = 1; z = raw[x & 1]; } \
        | z = sscanf(word, \"%d %d\", a, &z); | sscanf(text, \"%s\", word); | z = snprintf(text, 8, \"%.1f\", x / 3.0); \
        | { assert(z != 0 || t != -1); assert(z != -1 || t != 0); assert(!isdigit(c) || t != 1); } | t = scanf(\"%d\", b);",
        false,
    ),
];

/// A program, and whether everything in it is modelled exactly.
pub fn program(seed: u64) -> (String, bool) {
    let mut rng = Rng::with_seed(seed);
    let [first, second] = [0; 2].map(|_| THEMES[rng.usize(..THEMES.len())]);
    let themes = [
        ("spot", "$firstspot | $secondspot"),
        ("themed", "$first | $second"),
        ("firstspot", first.0),
        ("secondspot", second.0),
        ("first", first.1),
        ("second", second.1),
    ];
    let mut source = expand(&[COMMON, &themes].concat(), PROGRAM, &mut rng, 0);
    // Each jump gets labels of its own.
    for count in 0..source.matches("__label__").count() {
        source = source.replacen("__label__ top, inside;", "", 1);
        for label in ["top;", "top:", "inside;", "inside:"] {
            source = source.replacen(&format!(" {label}"), &format!(" l{count}{label}"), 1);
        }
    }
    (source, first.2 && second.2)
}
