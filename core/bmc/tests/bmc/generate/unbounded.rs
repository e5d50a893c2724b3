//! Programs with long loops and deep recursion, for induction. Their assertions are near misses of
//! invariants, and each is made in runs of its own, so that none hides another.

use super::{Grammar, expand};
use fastrand::Rng;

const PROGRAM: &str = r#"#include <stdlib.h>
#include <string.h>
#define CLAIM(holds) if (which == __LINE__ % 4) assert(holds);
int which, n, i, j, s, g, a[24], two[2], *p = two; unsigned u; struct { int k; char c; } r;
int inner(int k, int t);
int outer(int k, int t) { $claimhere if (k <= $low) return $base; $effect return $recur; }
int inner(int k, int t) { $effect if (k <= $low) return $base; $claimhere return $recur; }
void bump(int *q) { *q += 1; }
int main(void) {
which = nondet_uchar() & 3; n = nondet_char(); assume($given);
int *h = calloc(24, sizeof *h);
$setup $part $claims $more $claims
free(h);
}
"#;

const GRAMMAR: &Grammar = &[
    ("given", "n >= 0 | n > 0 && n < 24 | n >= 0 && n <= 24 | n < 60 | n != 0"),
    ("setup", "; | j = n; | s = 1; | j = 10; | u = 3; | s = n; j = 1;"),
    ("more", "; | $part | $part"),
    ("part", "$loop | $loop | $loop | s = outer(n, $term);\n | j = inner(n, 0);\n"),
    (
        "loop",
        "for (i = 0; i < n; i++) {\n$body}\n | for (i = 0; i < $limit; i += $stride) {\n$body}\n | for (i = n; i > 0; i--) {\n$body}\n \
        | while (nondet_bool()) {\n$body}\n | i = 0; do {\n$body} while (++i < $limit);\n | while (j > 0) { j--;\n$body}\n \
        | for (i = 0; i < n; i++) $array\n for (i = 0; i < n; i++) {\n CLAIM($element)\n}\n",
    ),
    ("limit", "n | 20 | 24 | 25 | 100 | n + 1"),
    ("stride", "1 | 1 | 2 | 3"),
    ("body", "$step | $step $step | $step $claim | $claim $step $step | $step $step $step $claim"),
    (
        "step",
        "s++;\n | $var $update;\n | $var $update;\n | $var $update;\n | if ($test) $step | if ($test) { $step } else { $step } \
        | if (nondet_bool()) { $step $step } | if ($test) break;\n | if (i >= 0 && i < 24) $array\n | $pointer\n \
        | for (int k = 0; k < $inner; k++) { $var $update; }\n | if (i == $late) $var = $term;\n",
    ),
    ("inner", "i | 2 | n"),
    ("late", "7 | 13 | 19"),
    (
        "array",
        "a[i] = i; | a[i] = $term; | h[i] = $term; | h[i] = a[i]; | s += a[i]; | a[i]++; | a[i] = i ? a[i - 1] + 2 : 0; \
        | { a[i] = 1; if (i == $late) a[$stride] = 5; } | a[23 - i] = 1; | { h[i] = 1; s += h[i]; }",
    ),
    (
        "element",
        "a[i] == i | a[i] $compare $term | h[i] == a[i] | h[i] $compare $term | a[i] == 2 * i | a[i] <= 1",
    ),
    (
        "pointer",
        "bump(&j); | bump(p); | p = p == two ? two + 1 : two; | if (i == $late) p = &s; | p++; | *p = i; \
        | if (i == $late) free(h); | { int *q = malloc(sizeof *q); *q = s; j = *q; if (i != $late) free(q); } \
        | { int local = 0; if (i == $late) p = &local; } | { free(h); h = calloc(24 - (i == $late), sizeof *h); } \
        | memset(two, i == $late, sizeof two); | s += outer(i & 3, 0);",
    ),
    ("var", "s | s | j | j | u | g | r.k | r.c | two[1]"),
    (
        "update",
        "++ | ++ | -- | += 2 | += i | += j | -= 2 | ^= 1 | = $term | *= 2 | += 2 * i + 1 | += n",
    ),
    (
        "term",
        "i | i | j | s | n | n | 0 | 1 | 2 | 12 | 20 | 40 | $var | 2 * i | 2 * n | i + j | n - i | i * i | n * i | n * n | i * (i - 1) / 2",
    ),
    ("compare", "<= | >= | < | > | == | != | !="),
    (
        "test",
        "i < 10 | $var $compare $term | $var $compare $term | i $compare $term | $var % 2 == 0 | $var + j $compare $term | 2 * s == i * (i - 1)",
    ),
    ("claim", "\nCLAIM($test)\n | \nCLAIM($test)\n | \nCLAIM($test || $test)\n"),
    ("claims", "$claim $claim $claim"),
    ("low", "0 | 0 | 1"),
    ("base", "0 | 1 | t | k | g"),
    (
        "effect",
        "; | ; | g++; | if (k == $late) g = 1; | t++; | two[k & 1] = k; | if (k == $late) t = -1; | bump(&t); | if (k == $late) p = 0; else *p = 1;",
    ),
    ("callee", "outer | inner"),
    (
        "recur",
        "$callee(k - 1, t) | $callee(k - 1, t) + 1 | $callee(k - 1, t + 1) | $callee(k - 2, t) + 2 | $callee(k - 1, t + k) \
        | $callee(k - 1, t) + (k == $late) | 1 - $callee(k - 1, t) | (k > 6 ? $callee(k - 1, t) : $callee(k - 1, t) + $callee(k - 2, 0))",
    ),
    (
        "claimhere",
        "; | \nCLAIM(k $compare $own)\n | \nCLAIM(t $compare $own)\n | \nCLAIM(g $compare $own)\n",
    ),
    ("own", "0 | -1 | n | 12 | n - k | 30"),
];

pub fn program(seed: u64) -> String {
    expand(GRAMMAR, PROGRAM, &mut Rng::with_seed(seed), 0)
}
