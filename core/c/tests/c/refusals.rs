//! Bad input is refused by name, at its place, and often with a fix.

use stepcheck_c::{Options, compile};
use stepcheck_protocol::{Diagnostic, Fix, c::Error};

fn refusal(source: &str) -> Diagnostic<Error> {
    compile(source, &Options::default()).err().unwrap_or_else(|| panic!("accepted: {source}"))
}

/// A program, the start of the error, and the text that it points at.
const REFUSALS: &[(&str, &str, &str)] = &[
    ("#include <iostream>\nint main() {}", "Cpp", "#include <iostream>"),
    ("int main() { int n; cin >> n; }", "Cpp", "cin >>"),
    ("void f(int &a) {}", "CppReference", "int &"),
    ("int main() { int *p = new int; }", "Cpp", "new int"),
    ("#include <stdoi.h>", "HeaderNotFound", "#include <stdoi.h>"),
    ("int main() { if (1) {\n return 0; }", "Unclosed", "{"),
    ("int main() { if (1); {} else {} }", "ElseWithoutIf", "else"),
    ("int main() { puts(\"a); }", "UnclosedQuote", "\"a); }"),
    ("int main() { return 1 +* ; }", "Unexpected", ";"),
    ("int main() { } return 0;", "StatementOutsideFunction", "return"),
    ("int main() { return q; }", "UnknownName", "q"),
    ("#define TWICE(x) (x + y)\nint main() { return TWICE(1); }", "UnknownName", "TWICE(1)"),
    ("int f(int a) { return f(a, a); }", "ArgumentCount", "f(a, a)"),
    ("char s[4]; s = \"abc\";", "ArrayAssignment", "s"),
    ("double d = 1; d % 2;", "BadOperands", "d % 2"),
    ("int a; int a;", "Redefinition", "a"),
    ("const int n = 1; n++;", "ConstAssignment", "n"),
    ("void f(const int a[]) { a++; a[0] = 1; }", "ConstAssignment", "a[0]"),
    ("struct s { int x; }; void f(const struct s *p) { p->x++; }", "ConstAssignment", "p->x"),
    ("printf(\"%2$d %1$d\", 1, 2);", "Unsupported", "printf(\"%2$d %1$d\", 1, 2)"),
    ("char *p; fscanf(stdin, \"%ms\", &p);", "Unsupported", "fscanf(stdin, \"%ms\", &p)"),
    ("struct { char *p; } s; _Generic(s.p, char *: 1);", "Unsupported", "s.p"),
    ("int main() { int n; int f(void) { return n; } }", "NestedFunction", "f(void)"),
    ("int f() { if (1) { } \n int main() { } }", "NestedFunction", "main()"),
    ("int main({}) {}", "Unexpected", "{"),
    ("void f(int *p) __CPROVER_assigns(*p) {}", "NotModelled", "__CPROVER_assigns"),
    (
        "void f(int *p) __CPROVER_requires(__CPROVER_is_fresh(p, 4)) {}",
        "NotModelled",
        "__CPROVER_is_fresh",
    ),
    ("void f(int n) __CPROVER_requires(n ==> n) {}", "NotModelled", "==>"),
    ("void f(int n) __CPROVER_requires(n);", "ContractWithoutBody", "__CPROVER_requires"),
    ("void f(int n) __CPROVER_ensures(n, n) {}", "ArgumentCount", "__CPROVER_ensures(n, n)"),
    ("#include <cs50.h>\nint n = get_int();", "ArgumentCount", "get_int()"),
    ("break;", "OutsideLoop", "break;"),
    ("__asm__(\"nop\");", "Unsupported", "__asm__"),
    ("/* open", "UnclosedComment", "/*"),
    ("\x7fELF\0\0\0\0\0\0\0\0\0", "NotText", ""),
    ("", "NoCode", ""),
];

#[test]
fn each_error_is_named_and_placed() {
    for (source, name, place) in REFUSALS {
        let error = refusal(source);
        assert!(format!("{:?}", error.fact).starts_with(name), "{source}: {error:?}");
        assert_eq!(error.span.unwrap_or_default().text(source), *place, "{source}");
    }
}

#[test]
fn one_click_mends_a_slip() {
    let slips = [
        ("printf（“你好，世界”）；\u{a0}// 好，", "printf(\"你好，世界\"); // 好，"),
        ("char c = ‘a’; puts(\"b”);", "char c = 'a'; puts(\"b\");"),
        ("int main() {\n int a = 1\n return a;\n}", "int main() {\n int a = 1;\n return a;\n}"),
        ("int main() {\n int a\n int b;\n}", "int main() {\n int a;\n int b;\n}"),
        ("int main() {\n f()\n g();\n}", "int main() {\n f();\n g();\n}"),
        ("struct s { int a; }\nint main() {}", "struct s { int a; };\nint main() {}"),
        ("int a; if (a > (1) { a = 2; }", "int a; if (a > (1)) { a = 2; }"),
        ("printf(\"%d %d\", 1 2);", "printf(\"%d %d\", 1, 2);"),
        ("int total; totla = 1;", "int total; total = 1;"),
        ("int f(int x) { retrun x; }", "int f(int x) { return x; }"),
        ("int c, x; If (c) x++;", "int c, x; if (c) x++;"),
        ("int c, x;\nIf (c)\n  x++;\nelse x--;", "int c, x;\nif (c)\n  x++;\nelse x--;"),
        ("int c; if (c) c++; elseif (c) c--;", "int c; if (c) c++; else if (c) c--;"),
        ("int c; if (c) c++; Else { c--; }", "int c; if (c) c++; else { c--; }"),
        ("int i; whlie (i < 3) { i++; }", "int i; while (i < 3) { i++; }"),
        ("int i; For (i = 0; i < 3; i++) {}", "int i; for (i = 0; i < 3; i++) {}"),
        ("int x, y; x = 1 y = 2;", "int x, y; x = 1; y = 2;"),
        ("int x = 1 y = 2;", "int x = 1, y = 2;"),
        ("int n; scanf(\"%d\", &n;", "int n; scanf(\"%d\", &n);"),
        (
            "void whale(int);\nint main() {\n whale(1)\n whale(2);\n}",
            "void whale(int);\nint main() {\n whale(1);\n whale(2);\n}",
        ),
        ("int main() { retrun 0; }", "int main() { return 0; }"),
        ("struct s { int a; } *p; p.a;", "struct s { int a; } *p; p->a;"),
        ("struct N { N *next; }; N n;", "struct N { struct N *next; }; struct N n;"),
    ];
    for (slip, mended) in slips {
        let (mut text, error) = (slip.to_owned(), refusal(slip));
        for fix in error.fixes.iter().rev() {
            text.replace_range(fix.span.range(), &fix.replacement);
        }
        assert_eq!(text, mended, "{error:?}");
    }
}

#[test]
fn several_slips_are_mended_one_after_another() {
    let mut text = "int main() {\n int total = 1\n totla = totla + 1；\n whlie (total < 9) { total++; }\n puts(\"a\")\n retrun total;\n}".to_owned();
    for _ in 0..7 {
        text = Fix::apply_all(&refusal(&text).fixes, &text);
    }
    assert_eq!(
        text,
        "int main() {\n int total = 1;\n total = total + 1;\n while (total < 9) { total++; }\n puts(\"a\");\n return total;\n}"
    );
}

#[test]
fn no_fix_is_offered_that_is_a_guess() {
    let doubtful = [
        ("cnt++;", "UnknownName"),
        ("int main() { lung = 3; }", "UnknownName"),
        ("int num1; num2 = 1;", "Misspelt"),
        ("int row; low = 1;", "Misspelt"),
        ("int c, x; when (c) x++;", "Expected"),
        ("int c, x;\nunless (c)\n  x++;", "Expected"),
        ("int a, b, c; a = (a + b * c;", "Expected"),
        ("int a[3], i; i = a[i + 1;", "Expected"),
        ("int main() {\n int a\n b;\n}", "Expected"),
        ("int main() {\n int a\n     b;\n f()\n g();\n}", "Expected"),
        ("int main()\nint a;\nreturn a;\n}", ""),
    ];
    for (source, name) in doubtful {
        let error = refusal(source);
        assert!(format!("{:?}", error.fact).starts_with(name), "{source}: {error:?}");
        assert_eq!(error.fixes, [], "{source}");
    }
}

/// The stack of a program's main thread, and half of what the page has.
fn on_usual_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(8 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn nesting_is_accepted_up_to_its_limit_and_refused_past_it() {
    on_usual_stack(|| {
        let shapes = [
            ("x = ", "(", "1", ")", ";", 250),
            ("", "{", "", "}", "", 250),
            ("x = ", "x ^ ", "x", "", ";", 790),
            ("x = ", "- ", "x", "", ";", 790),
            ("x = ", "x ? 1 : ", "x", "", ";", 390),
            ("", "x = ", "1", "", ";", 390),
            ("if (", "x && ", "x", "", ");", 790),
            ("", "if (x) x++; else ", ";", "", "", 790),
            ("", "while (x) ", ";", "", "", 790),
            ("int ", "*", "p", "", ";", 250),
            ("\n#define F(a) a\nx = ", "F(", "1", ")", ";", 250),
            ("\n#if ", "!", "1", "", "\n#endif\n", 250),
        ];
        for (head, open, middle, close, tail, depth) in shapes {
            let source = |depth| {
                format!(
                    "int main() {{ int x = 0; {head}{}{middle}{}{tail} }}",
                    open.repeat(depth),
                    close.repeat(depth)
                )
            };
            assert_eq!(
                crate::run(&source(depth), "").0,
                stepcheck_c::interp::Outcome::Exited(0),
                "{open}"
            );
            refusal(&source(20_000));
        }
    });
}

#[test]
fn a_macro_bomb_is_refused() {
    let macros: String =
        (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    assert!(matches!(refusal(&(macros + "M39")).fact, Error::ExpansionTooLarge { .. }));
}

#[test]
fn long_lists_and_wide_ranges_are_refused() {
    let names = |before: &str, after: &str| -> String {
        (0..5000).map(|index| format!("{before}{index}{after}")).collect()
    };
    for list in [
        format!("struct {{ {} }} s;", names("int m", ";")),
        format!("int f({}int last);", names("int p", ",")),
    ] {
        assert!(matches!(refusal(&(list + "main() { f; s; }")).fact, Error::ListTooLong { .. }));
    }
    let range = refusal("int a[] = {[0 ... 2000000000] = 1}; main() {}");
    assert!(matches!(range.fact, Error::ProgramTooLarge { .. }));
}
