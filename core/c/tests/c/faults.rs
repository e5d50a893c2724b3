//! A run stops at undefined behaviour, names it, and points at it.

use crate::run;
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::{Options, compile};
use stepcheck_protocol::c::{Checks, Limit};

/// A program, the start of the fault, and the text that it points at.
const FAULTS: &[(&str, &str, &str)] = &[
    ("int a[3], i = 3; a[i] = 0;", "OutOfBounds { index: 3, length: 3", "a[i]"),
    ("int n = 2, a[n][n]; a[1][-1] = 0;", "OutOfBounds { index: -1", "a[1][-1]"),
    ("int a[3], *p = a + 3; *p;", "OutsideObject { offset: 12", "*p"),
    ("struct s { int x, y; } *p = 0; p->y = 1;", "NullPointer", "p->y"),
    ("int *p = malloc(4); free(p); malloc(4); *p = 1;", "UseAfterFree", "*p"),
    ("int *p; { int x; p = &x; } *p = 1;", "OutOfScope", "*p"),
    ("int *p; for (;;) { int x; p = &x; break; } *p = 1;", "OutOfScope", "*p"),
    ("int *f() { int x; return &x; } int main() { return *f(); }", "OutOfScope", "*f()"),
    ("char *s = \"a\"; s[0] = 'b';", "ReadOnly", "s[0]"),
    ("char s[3]; strcpy(s, \"abc\");", "OutsideObject", "strcpy(s, \"abc\")"),
    ("char s[3]; scanf(\"%s\", s);", "OutsideObject", "scanf(\"%s\", s)"),
    ("int n = 0; scanf(\"%d\", n);", "NullPointer", "n"),
    ("void (*f)(void) = 0; f();", "BadCall", "f()"),
    ("int z = 0; z = 1 % z;", "DivisionByZero", "1 % z"),
    ("#define SQUARE(x) x * x\nint n = 65536; n = SQUARE(n);", "Overflow", "SQUARE(n)"),
    ("int n = INT_MIN, d = -1; n % d;", "Overflow", "n % d"),
    ("int n = 32; 1u << n;", "ShiftCount { count: 32", "1u << n"),
    ("int n = -1; n << 1;", "ShiftOfNegative", "n << 1"),
    ("int x; free(&x);", "InvalidFree", "free(&x)"),
    ("void *p = malloc(1); free(p); free(p);", "DoubleFree", "free(p)"),
    ("calloc(2, 4);", "Leak { bytes: 8", "calloc(2, 4)"),
    ("printf(\"%f\", 1);", "FormatMismatch", "printf(\"%f\", 1)"),
    ("assert(1 > 2);", "Assertion", "assert(1 > 2)"),
];

#[test]
fn each_fault_is_named_and_placed() {
    for (source, fault, place) in FAULTS {
        let (Outcome::Failed(failure), _) = run(source, "word") else {
            panic!("no fault in {source}")
        };
        assert!(format!("{:?}", failure.fault).starts_with(fault), "{source}: {failure:?}");
        assert_eq!(failure.span.text(source), *place, "{source}");
    }
}

#[test]
fn only_accesses_fault() {
    let sources = [
        "int a[2], *p = &a[7] - 9; return p >= a;",
        "static char huge[1L << 40]; huge[5] = 0; return huge[5];",
        "int *p = 0; return p && *p;",
        "char c = 127; c++; return c != -128;",
        "malloc(1); exit(0);",
        "system(\"pause\"); getch(); int n; char s[9]; scanf_s(\"%s%d\", s, 9, &n);",
    ];
    for source in sources {
        assert_eq!(run(source, "").0, Outcome::Exited(0), "{source}");
    }
}

#[test]
fn a_run_gives_up_at_its_limits() {
    let program = compile("int main() { return main(); }", &Options::default()).unwrap();
    let settings = Settings { checks: Checks::NONE, ..Settings::default() };
    let outcome = Machine::new(&program, &settings).run(u64::MAX);
    assert_eq!(outcome, Some(Outcome::GaveUp(Limit::CallDepth)));
    assert_eq!(run(r#"fopen("../a", "w");"#, "").0, Outcome::GaveUp(Limit::FileName));
    assert_eq!(run(r#"char f[] = "%1$d"; printf(f, 1);"#, "").0, Outcome::GaveUp(Limit::Format));
    assert_eq!(run("memset(malloc(1 << 30), 0, 1 << 30);", "").0, Outcome::GaveUp(Limit::Memory));
}
