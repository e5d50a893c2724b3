//! Programs that set some of their variables and elements, copy them about, and use others.

use super::{Grammar, expand};
use fastrand::Rng;

const GRAMMAR: &Grammar = &[
    ("block", "$set | $step $step | $step $block | $loop $block"),
    (
        "step",
        "$set | $set | $copy | $use | if ($test) { $step } | if ($test) { $set } else { $set }",
    ),
    (
        "loop",
        "for (i = 0; i < n; i++) { $step } | for (i = 0; i < 4; i++) $array[i] = 1; i = 0; | for (i = 0; i < n; i++) $array[i] = 1; | for (i = 3; i > n; i--) { $step }",
    ),
    (
        "set",
        "$place = 1;\n | $array[$index] = 2;\n | memset($array, 0, 4 * n);\n | s.text[n & 1] = 0;\n | *p = 3;\n | p = &$array[$index];\n",
    ),
    (
        "copy",
        "t = s;\n | s = t;\n | $array[$index] = $array[$index];\n | memmove($array, $array, 4 * n);\n | memcpy(s.text, $array + 1, 2);\n | h = realloc(h, 16); p = a;\n",
    ),
    (
        "use",
        "out ^= $place;\n | out ^= $array[$index];\n | out ^= *p;\n | out ^= $test ? x : y;\n | out ^= get($array, n);\n | out ^= maybe(n);\n | out ^= t.text[n & 1];\n | out ^= ((char *)$array)[n + 3];\n",
    ),
    ("place", "x | y | s.number | t.number | $array[$index]"),
    ("array", "a | a | b | h | g"),
    ("index", "0 | 1 | 3 | n | i | w & 3"),
    ("test", "w > 0 | n == 1 | i < 2 | w & 4"),
];

const PROGRAM: &str = "struct pair { int number; char text[2]; };
int g[4];
int get(int *from, int at) { return from[at]; }
int maybe(int n) { if (n != 2) return n; }
int main(void) {
int w = nondet_char(), n = nondet_uchar() & 3, i = 0, out = 0;
int x, y, a[4], b[4], *h = malloc(16), *p = a;
struct pair s, t;
$block $block $use $block $use
free(h);
}";

pub fn program(seed: u64) -> String {
    expand(GRAMMAR, PROGRAM, &mut Rng::with_seed(seed), 0)
}
