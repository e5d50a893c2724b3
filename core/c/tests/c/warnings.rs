//! The classic slips that are legal C bring a warning, and tidy code that looks like them none.

use stepcheck_c::{Options, compile};
use stepcheck_protocol::c::Notice;
use stepcheck_protocol::{Diagnostic, Fix};

const DECLARATIONS: &str = "#include <string.h>
    int x, y, n, a[9]; char c, d, s[9], t[9], *p, *q; double f; struct { char name[9]; } who;\n";

fn program(code: &str) -> String {
    match code.starts_with("void") || code.starts_with("double") || code.starts_with('#') {
        true => format!("{DECLARATIONS}{code}\nint main() {{}}"),
        false => format!("{DECLARATIONS}int main() {{\n{code}\n}}"),
    }
}

fn warnings(source: &str) -> Vec<Diagnostic<Notice>> {
    let program = compile(source, &Options::default());
    let mut notices = program.unwrap_or_else(|error| panic!("{error:?}\n{source}")).notices;
    notices.retain(|notice| matches!(notice.fact, Notice::Warning(_)));
    notices
}

/// Some code, the start of its one warning's name, and the code after the fix, if there is one.
const SLIPS: &[(&str, &str, &str)] = &[
    ("if (x = 0) y++;", "Assignment", "if (x == 0) y++;"),
    ("if (x = y) y++;", "Assignment", "if (x == y) y++;"),
    ("if (x = y + 1) y++;", "Assignment", ""),
    ("while (c = 'y') y++;", "Assignment", "while (c == 'y') y++;"),
    ("for (; x = -1;) y++;", "Assignment", "for (; x == -1;) y++;"),
    ("if (x = 1 && y == 2) y++;", "Assignment", "if (x == 1 && y == 2) y++;"),
    ("if (y > 1 && (p = NULL)) y++;", "Assignment", "if (y > 1 && (p == NULL)) y++;"),
    ("if (s == \"yes\") y++;", "Strings", "if (strcmp(s, \"yes\") == 0) y++;"),
    ("x = \"no\" != p;", "Strings", "x = strcmp(\"no\", p) != 0;"),
    ("if (s == t) y++;", "Strings", "if (strcmp(s, t) == 0) y++;"),
    (
        "void g(char *w) { x = who.name == w; }",
        "Strings",
        "void g(char *w) { x = strcmp(who.name, w) == 0; }",
    ),
    (
        "#include <cs50.h>\nvoid g() { string v = p, w = q; x = v == w; }",
        "Strings",
        "#include <cs50.h>\nvoid g() { string v = p, w = q; x = strcmp(v, w) == 0; }",
    ),
    ("if (c == \"y\") y++;", "CharacterCompared", "if (c == 'y') y++;"),
    (
        "void g(char *w) { char v[] = \"a\"; x = w == v; }",
        "Strings",
        "void g(char *w) { char v[] = \"a\"; x = strcmp(w, v) == 0; }",
    ),
    ("if (c == \"yes\") y++;", "CharacterCompared", ""),
    ("if (x > 0);\n  y++;", "Stray", "if (x > 0)\n  y++;"),
    ("if (x > 0); y++;", "Stray", "if (x > 0) y++;"),
    ("if (x > 0);\ny++;", "Stray", ""),
    ("for (x = 0; x < n; x++);\ny += a[x];", "Stray", ""),
    ("while (n > 0);\nn--;", "Stray", ""),
    ("if (x) y++; else;\n  y--;", "Stray", "if (x) y++; else\n  y--;"),
    ("for (x = 0; x < 9; x++); { y++; }", "Stray", "for (x = 0; x < 9; x++) { y++; }"),
    ("while (x < 9); // count\n\tx++;", "Stray", "while (x < 9) // count\n\tx++;"),
    (
        "switch (x) { case 1: puts(s); case 2: puts(t); }",
        "MissingBreak",
        "switch (x) { case 1: puts(s); break; case 2: puts(t); }",
    ),
    (
        "switch (x) {\ncase 1:\n  y = 1;\ndefault:\n  y = 2;\n}",
        "MissingBreak",
        "switch (x) {\ncase 1:\n  y = 1;\n  break;\ndefault:\n  y = 2;\n}",
    ),
    (
        "switch (c) { case '+': y += x; case '-': y -= x; }",
        "MissingBreak",
        "switch (c) { case '+': y += x; break; case '-': y -= x; }",
    ),
    (
        "switch (x) { case 1: y++; break; case 2: n++; case 3: f++; break; case 4: c++; break; default: d++; }",
        "MissingBreak",
        "",
    ),
    (
        "scanf(\"%d\", &x); puts(s); scanf(\"%c\", &c); y = c;",
        "CharacterAfter",
        "scanf(\"%d\", &x); puts(s); scanf(\" %c\", &c); y = c;",
    ),
    (
        "while (y) { scanf(\"%c\", &c); y = c; scanf(\"%lf\", &f); }",
        "CharacterAfter",
        "while (y) { scanf(\" %c\", &c); y = c; scanf(\"%lf\", &f); }",
    ),
    ("f = x / n;", "IntegerDivision", "f = (double)x / n;"),
    ("float half = (x + y) / 2;", "IntegerDivision", "float half = (x + y) / 2.0;"),
    ("f = 5 / 9 * (f - 32);", "IntegerDivision", "f = 5.0 / 9 * (f - 32);"),
    ("f = x / n * 100.0;", "IntegerDivision", "f = (double)x / n * 100.0;"),
    ("f += 1 / n;", "IntegerDivision", "f += 1.0 / n;"),
    ("f = x % y / n;", "IntegerDivision", "f = x % y / (double)n;"),
    ("f = (double)(x / n);", "IntegerDivision", "f = (double)((double)x / n);"),
    (
        "double g() { return x / n * 100; }",
        "IntegerDivision",
        "double g() { return (double)x / n * 100; }",
    ),
    ("void g(int v) { v++; }", "LostChange", ""),
    ("void g(int v, int w) { x = v; v = w; }", "LostChange", ""),
    ("void g(char *v) { if (!v) v = malloc(4); }", "LostChange", ""),
    ("void g(int v) { scanf(\"%d\", &v); }", "LostChange", ""),
    ("void g(int sum) { for (x = 0; x < 9; x++) sum += a[x]; }", "LostChange", ""),
    ("void h(); struct P { int m; }; void g(struct P v) { v.m = 1; }", "LostChange", ""),
    (
        "switch (x) { case 1: break; defualt: y++; }",
        "MisspeltLabel",
        "switch (x) { case 1: break; default: y++; }",
    ),
    ("switch (x) { case1: y++; }", "MisspeltLabel", "switch (x) { case 1: y++; }"),
    ("retrun(0);", "MisspeltCall", "return(0);"),
];

#[test]
fn each_slip_is_named_and_its_fix_leaves_no_warning() {
    for (code, name, mended) in SLIPS {
        let source = program(code);
        let [warning] = &warnings(&source)[..] else { panic!("{code}: {:?}", warnings(&source)) };
        assert!(
            format!("{:?}", warning.fact).starts_with(&format!("Warning({name}")),
            "{warning:?}"
        );
        if mended.is_empty() {
            assert_eq!(warning.fixes, [], "{code}");
        } else {
            assert_eq!(Fix::apply_all(&warning.fixes, &source), program(mended));
            assert_eq!(warnings(&program(mended)), [], "{mended}");
        }
    }
}

#[test]
fn strcmp_brings_its_header() {
    let source = "char s[4]; s == \"a\";";
    let mended = Fix::apply_all(&warnings(source)[0].fixes, source);
    assert_eq!(mended, "#include <string.h>\nchar s[4]; strcmp(s, \"a\") == 0;");
}

#[test]
fn tidy_code_brings_no_warning() {
    let tidy = [
        "if ((x = y)) y++; if ((x = 0)) y++; if (p = strchr(s, c)) y++; if (x = y % n) y++;",
        "while (*p++ = *q++); while (c = s[x]) x++; while ((c = getchar()) != EOF) y++;",
        "x = p == q || p == s || p == NULL || *p == *q || s + 1 == p;",
        "void g(char *to, char *from) { if (to == from || to == s) return; }",
        "while (getchar() != '\\n');\n  puts(s);",
        "for (x = 0; s[x]; x++);\nputs(s);",
        "for (x = 0; s[x]; x++) ; return x;",
        "while (s[x])\n  ;\n{ y++; }",
        "do { x++; } while (x < 9);\n  y++;",
        "for (x = 0; x < 50000; x++);\ny++;",
        "for (x = 1; x < n; x *= 2);\ny = x;",
        "if (x); else y++;",
        "if (scanf(\"%d\", &x));\ny++;",
        "#define LOG(text)\nvoid g() { if (x) LOG(s);\n y++; }",
        "#define SET(v) if (v = 0) y++\nvoid g() { SET(x); }",
        "switch (x) { case 1: case 2: puts(s); break; case 3: default: puts(t); }",
        "switch (x) { case 1: puts(s); /* falls through */ case 2: puts(t); }",
        "switch (x) { case 1: puts(s); __attribute__((fallthrough)); case 2: puts(t); }",
        "switch (x) { case 3: puts(s); case 2: puts(t); case 1: puts(p); }",
        "switch (x) { case 1: y += 31; case 2: y += 28; case 3: y = y + 31; }",
        "switch (c) { case 'A': x++; case 'a': y++; break; default: n++; }",
        "switch (x) { case 1: puts(s); exit(0); case 2: { puts(t); return 1; } default: puts(p); }",
        "switch (x) { case 1: if (y) { y = 1; break; } else return 0; case 2: y = 2; }",
        "switch (x) { case 1: goto defaults; case 2: break; defaults: y++; }",
        "scanf(\"%d\", &x); scanf(\" %c\", &c); y = c;",
        "scanf(\"%d\", &x); getchar(); scanf(\"%c\", &c); y = c;",
        "scanf(\"%d\\n\", &x); scanf(\"%c\", &c); y = c;",
        "scanf(\"%d\", &x); scanf(\"%c\", &d); scanf(\"%c\", &c); y = c;",
        "scanf(\"%d\", &x); scanf(\"%c\", &c); scanf(\"%c\", &c); y = c;",
        "scanf(\"%d%c%d\", &x, &c, &y); n = c;",
        "do { scanf(\"%d\", &x); scanf(\"%c\", &c); } while (c != '\\n');",
        "f = x / 2.0; f = (double)x / n; f = 10 / 2; f = n * (n + 1) / 2; x = y / n;",
        "f = n / 12 * 3.5; f = n / 10 * 10; f = a[n / 2]; f = floor(x / n);",
        "void g(int v) { while (v > 0) v /= 10; }",
        "void g(int v) { v = abs(v); x = v; }",
        "void g(int v) { x = v / 5; v %= 5; y = v / 2; v %= 2; }",
        "void g(char *v) { free(v); v = NULL; }",
        "void g(char *v, int w[]) { *v = 1; v++; w[0] = 2; }",
        "void g(int v) { int *w = &v; v = 1; x = *w; }",
        "void g(int v) { { int v; v = 1; } }",
        "double g(int v) { x = v; v = 0; return x; }",
    ];
    for code in tidy {
        assert_eq!(warnings(&program(code)), [], "{code}");
    }
}
