//! Small programs that use the library, streams, files and copies of pointers.
//!
//! Every variable has a value, and every counter is small, so a run that goes round 100,000 times
//! never ends. `/*round*/` marks where gcc's build counts the rounds.

use fastrand::Rng;

const START: &str = r#"#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
struct record { char name[4]; int age; int *link; };
static int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
int main(void) {
  int n = 0, c = 0, x = 1, y = 2, cells[4] = {3, 0, 2, 1}, *p = &x;
  unsigned char k = 3;
  char text[8] = "a b", *at = text, *end = text;
  struct record a = {"ab", 1, &x}, b = {"c", 0, &y};
  FILE *f = stdin, *g = stdout;
"#;

/// Each upper-case hole is filled from the list of that name.
const OPENINGS: &[&str] = &[
    r#"scanf("%d", &n); n %= 9;"#,
    r#"if (scanf("%d", &n) != 1) return 0; n &= 7;"#,
    "c = getchar(); n = c & 3;",
    r#"if (!(g = fopen(NAME, "w"))) return 0; fputs(WORD, g); FLUSH if (!(f = fopen(NAME, MODE))) return 0;"#,
    r#"if (!(f = fopen(NAME, "w+"))) return 0; fprintf(f, "%d 4 x", NUMBER); rewind(f);"#,
    "if (!(f = fopen(NAME, MODE))) return 0;",
    r#"if (!(f = tmpfile())) return 0; fputs(WORD, f); fseek(f, 0, SEEK_SET);"#,
    "STATEMENT",
];
const STATEMENTS: &[&str] = &[
    "k--;",
    "k++;",
    "k += NUMBER;",
    "n--;",
    "VARIABLE = NUMBER & 7;",
    "c = fgetc(f);",
    "c = getchar();",
    "c = fgets(text, SIZE, f) != 0;",
    r#"c = fscanf(f, "%d", &y); y &= 7;"#,
    r#"c = scanf("%d", &y); y &= 7;"#,
    r#"c = scanf("%Ws", TEXT);"#,
    r#"c = sscanf(text, "%d", &y); y &= 7;"#,
    "c = fread(text, 1, 3, f);",
    "ungetc('1', f); c = fgetc(f);",
    "if (c > 0) ungetc(c, f), c = 0;",
    "fputc('z', g); FLUSH",
    "clearerr(f);",
    "if (f != stdin) rewind(f);",
    "if (f != stdin) fseek(f, 0, SEEK_END);",
    "rename(NAME, NAME);",
    r#"printf("ab%n", &VARIABLE);"#,
    r#"printf("%s\n", TEXT);"#,
    r#"snprintf(text, SIZE, "%d", NUMBER);"#,
    r#"sprintf(TEXT, "%d", NUMBER);"#,
    "strcpy(TEXT, WORD);",
    r#"strncpy(TEXT, WORD, 3);"#,
    r#"if (strlen(text) < SIZE) strcat(text, "x");"#,
    r#"at = strtok(0 * k ? text : end, " "); end = at ? 0 : text;"#,
    "at = strchr(text, 'b');",
    "if (at && *at) at++;",
    "errno = 0; y = strtol(WORD, 0, 10) & 7;",
    "errno = 0; y = sqrt(NUMBER - 2) > 1;",
    "errno = 0; fgetc(f);",
    "b = a;",
    "memcpy(&b, &a, sizeof a);",
    "memcpy(&p, &b.link, sizeof p);",
    "for (int i = 0; i < 4; i++) ((int *)&b)[i] = ((int *)&a)[i];",
    "for (int i = 0; i < 16; i++) ((char *)&a)[i] = ((char *)&b)[i];",
    "p = (int *)(long)POINTER;",
    "p = POINTER;",
    "a.link = POINTER;",
    "*POINTER = NUMBER & 3;",
    "cells[NUMBER & MASK] = k & 3;",
    "memset(cells, 0, SIZE);",
    "qsort(cells, 4, sizeof *cells, order);",
    "y = bsearch(&x, cells, 4, sizeof *cells, order) != 0;",
    "y = memcmp(text, WORD, 2) < 0;",
    "y = abs(NUMBER) & 7;",
    "y = rand() % 4;",
    "assert(TEST);",
    "if (TEST) { STATEMENT }",
    "if (TEST) { STATEMENT } else { STATEMENT }",
];
const TESTS: &[&str] = &[
    "k",
    "k != 9",
    "k > NUMBER",
    "n > 0 && n < 9",
    "x",
    "y",
    "x != y",
    "*POINTER",
    "a.age < 3",
    "cells[0]",
    "c != EOF",
    "c == 1",
    "(c = fgetc(f)) != EOF",
    "(c = getchar()) != '\\n'",
    "fgets(text, SIZE, f)",
    r#"fscanf(f, "%d", &y) == 1"#,
    r#"fscanf(f, "%d", &y) != EOF"#,
    "!feof(f)",
    "!feof(f) && !ferror(f)",
    "errno",
    "!errno",
    "at",
    "at && *at",
    "strlen(TEXT) < 3",
    "strcmp(text, WORD)",
    "isdigit(c)",
    "p == POINTER",
    "p != POINTER",
    "k && TEST",
];
const HOLES: &[(&str, &[&str])] = &[
    ("OPENING", OPENINGS),
    ("STATEMENT", STATEMENTS),
    ("TEST", TESTS),
    ("NUMBER", &["n", "0", "1", "2", "k", "(y & 7)", "(c & 7)"]),
    ("VARIABLE", &["x", "y", "a.age", "cells[0]"]),
    ("POINTER", &["p", "&x", "&y", "a.link", "b.link", "cells", "&a.age"]),
    ("TEXT", &["text", "text", "a.name", "b.name"]),
    ("WORD", &[r#""7""#, r#""ab""#, r#""1 2""#, r#""abcde""#, r#""99999999999999999999""#]),
    ("NAME", &[r#""a.txt""#, r#""a.txt""#, r#""./a.txt""#, r#""b.txt""#]),
    ("MODE", &[r#""r""#, r#""r""#, r#""r+""#, r#""w""#, r#""a""#, r#""a+""#]),
    ("FLUSH", &["", "fflush(g);", "fflush(g);"]),
    ("SIZE", &["1", "4", "8"]),
    ("MASK", &["3", "3", "7"]),
    ("%Ws", &["%3s", "%3s", "%s"]),
];

fn filled(text: &str, random: &mut Rng) -> String {
    let first =
        HOLES.iter().filter_map(|&(hole, choices)| Some((text.find(hole)?, hole, choices))).min();
    let Some((at, hole, choices)) = first else { return text.into() };
    let choice = filled(choices[random.usize(..choices.len())], random);
    format!("{}{choice}{}", &text[..at], filled(&text[at + hole.len()..], random))
}

pub fn program(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut statements = |most| "  STATEMENT\n".repeat(random.usize(..=most));
    let (before, inside, after) = (statements(2), statements(2), statements(1));
    let body = format!(
        "  OPENING\n{before}  while (TEST) {{ /*round*/\n  STATEMENT\n{inside}  }}\n{after}"
    );
    format!("{START}{}  return 0;\n}}\n", filled(&body, random))
}
