//! `cs50.h`, contracts, `-D` and programs of several files, in every command that takes C.

mod common;

use common::{Outcome, scratch, stepcheck};
use serde_json::json;
use stepcheck_protocol::link::{Scene, unpack};

/// Writes the files into a folder, and gives the paths of those that end in `.c`.
fn project(folder: &str, files: &[(&str, &str)]) -> Vec<String> {
    let write = |(name, text): &(&str, &str)| {
        let path = std::path::PathBuf::from(scratch(&format!("{folder}/{name}")));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path.display().to_string()
    };
    files.iter().map(write).filter(|path| path.ends_with(".c")).collect()
}

fn on(files: &[String], arguments: &[&str], stdin: &str) -> Outcome {
    let files = files.iter().map(String::as_str);
    stepcheck(&arguments.iter().copied().chain(files).collect::<Vec<_>>(), stdin)
}

fn cs50(body: &str) -> String {
    format!("#include <cs50.h>\nint main(void) {{\n{body}\n}}")
}

#[test]
fn cs50_asks_again_until_a_line_is_an_answer() {
    let cases = [
        ("%d", "get_int", "\n 1\n1 \nx\n1.5\n2147483647\n-\n-12\r\n", 8, "-12", "2147483647"),
        (
            "%ld",
            "get_long",
            "9223372036854775807\n+5000000000",
            2,
            "5000000000",
            "9223372036854775807",
        ),
        ("%lld", "get_long_long", "1_0\r7\r", 2, "7", "9223372036854775807"),
        ("%g", "get_float", "1e3\nnan\n.\n0x1\n-.5\n", 5, "-0.5", "3.40282e+38"),
        ("%g", "get_double", "inf\n1.2.3\n2.\n", 3, "2", "1.79769e+308"),
        ("%d", "get_char", "\nab\n \n", 3, "32", "127"),
    ];
    for (format, function, input, tries, answer, at_end) in cases {
        let body =
            format!("for (int i = 0; i < 2; i++) printf(\"{format};\", {function}(\"%d?\", i));");
        let file = project("cs50", &[("ask.c", &cs50(&body))]);
        let expected = format!("{}{answer};1?{at_end};", "0?".repeat(tries));
        assert_eq!(on(&file, &["run"], input).stdout, expected);
    }
    let body = "for (string s; (s = get_string(NULL));) printf(\"<%s>\", s);";
    let (file, long) = (project("cs50", &[("lines.c", &cs50(body))]), "x".repeat(300));
    let outcome = on(&file, &["run", "--leaks"], &format!("a b\r\n\n{long}\rlast"));
    assert_eq!((outcome.status, outcome.stdout), (0, format!("<a b><><{long}><last>")));
}

#[test]
fn cs50_input_is_followed_by_both_analyses() {
    let bmc = |body: &str| stepcheck(&["bmc", "-", "--json"], cs50(body)).json();
    let found = bmc(
        "int n = get_int(\"\"); char c = get_char(\"\"); float f = get_float(\"\");
        string s = get_string(\"\"); assert(n != -4 || c != 'y' || f != 2.5 || !s || s[0] != 'k');",
    );
    let stdin = found["findings"][0]["stdin"].as_str().unwrap();
    assert!(stdin.starts_with("-4\ny\n2.5\nk"), "{found}");
    assert_eq!(bmc("float f = get_float(\"\"); assert(f == f);")["verdict"], "safe");
    let at_end = bmc("assert(get_int(\"\") != INT_MAX);");
    assert_eq!(at_end["findings"][0]["exception"], "FailedRead");
    // What `scanf` refuses is one bad line to `get_int`.
    let mixed = bmc("int n; if (scanf(\"%d\", &n) == 0) assert(get_int(\"\") != 3);");
    assert_eq!(mixed["verdict"], "unsafe");

    let loops =
        |body: &str| stepcheck(&["loops", "-", "--json"], cs50(body)).json()["machine"].take();
    assert_eq!(loops("int n = get_int(\"\"); while (n == 7);")["stdin"], "7\n");
    assert_eq!(
        loops("int n; do n = get_int(\"\"); while (n < 1 || n > 8);")["exception"],
        "FailedRead"
    );
    assert_eq!(loops("int n; do n = get_int(\"\"); while (n < 1);")["verdict"], "terminates");
    assert_eq!(loops("while (get_string(\"\"));")["verdict"], "terminates");
}

#[test]
fn without_its_header_cs50_takes_no_names() {
    let source = "int string = 2; int main() { if isdigit('4') return string + get_int(); }";
    assert_eq!(stepcheck(&["run", "-"], source).status, 2);
}

#[test]
fn contracts_are_checked_at_each_call_and_assumed_at_the_start() {
    let failing_lines = |source: &str| {
        let answer = stepcheck(&["bmc", "-", "--json", "--checks", "assert"], source).json();
        let properties = answer["properties"].as_array().unwrap_or_else(|| panic!("{answer}"));
        let failing = properties.iter().filter(|property| property["status"] == "fails");
        failing.map(|property| property["line"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    let halve = "int calls; int halve(int n)
        __CPROVER_requires(n >= 0 && n % 2 == 0)
        __CPROVER_ensures(2 * __CPROVER_return_value == n)
        __CPROVER_ensures(calls == __CPROVER_old(calls) + 1)
        { calls++; if (n == 0) return 0; n /= 2; int calls = 9; return n; }\n";
    assert_eq!(failing_lines(halve), [0; 0]);
    assert_eq!(failing_lines(&format!("{halve}int main() {{ halve(4); halve(3); }}")), [2]);
    assert_eq!(failing_lines(&halve.replace("return 0", "return 1")), [3]);
    assert_eq!(failing_lines(&halve.replace("calls++;", "")), [4]);
    let down = "void down(int n)\n__CPROVER_requires(n >= 0 && n < 4) { if (n > 0) down(n - 1); }";
    assert_eq!(failing_lines(down), [0; 0]);
    assert_eq!(failing_lines(&down.replace("n - 1", "n - 2")), [2]);
    let pair = "struct P { int a, b; }; struct P flip(struct P p)
        __CPROVER_ensures(__CPROVER_return_value.a == p.b) { p.a = p.b; p.b = 0; return p; }";
    assert_eq!(failing_lines(pair), [0; 0]);
    let inline = "__CPROVER_precondition(1, \"\");\n__CPROVER_postcondition(0, \"\");";
    assert_eq!(failing_lines(inline), [2]);
}

#[test]
fn macros_are_defined_and_lines_keep_their_numbers() {
    let source = "printf(\"%d %d %d %d\", N, ON, TWICE(4), __LINE__);\nassert(N < 3);";
    let defines = ["-D", "N=3", "-DON", "-D", "TWICE(x)=2*(x)"];
    assert_eq!(stepcheck(&[&["run", "-"], &defines[..]].concat(), source).stdout, "3 1 8 1");
    let outcome = stepcheck(&[&["bmc", "-"], &defines[..]].concat(), source);
    assert!(outcome.stdout.contains("assertion on line 2 can fail"), "{}", outcome.stdout);
    for bad in ["3N", "=1", "A B", "A=1\nint"] {
        assert_eq!(stepcheck(&["bmc", "-", "-D", bad], source).status, 2);
    }
}

const STACK: [(&str, &str); 4] = [
    (
        "lib/stack.h",
        "#pragma once\ntypedef struct { int top, items[SIZE]; } Stack;\nextern Stack stack;\nvoid push(int);\nstatic inline int share(int n) {\n  return 6 / n;\n}",
    ),
    (
        "lib/stack.c",
        "#include \"stack.h\"\nStack stack;\nstatic int count = 10;\nstatic int next(void) { return count++; }\nvoid push(int n) {\n  stack.items[stack.top++] = n + next();\n}",
    ),
    ("stack.h", "#error the wrong header"),
    (
        "main.c",
        "#include \"lib/stack.h\"\nstatic int count;\nstatic int next(void) { return ++count; }\nint main(void) {\n  push(next()), push(next());\n  Stack copy = stack;\n  printf(\"%d %d\", copy.items[0], copy.items[1]);\n  return share(PARTS);\n}",
    ),
];

#[test]
fn files_share_what_is_not_static_and_messages_name_them() {
    let files = project("stack", &STACK);
    let outcome = on(&files, &["run", "-DSIZE=2", "-DPARTS=2"], "");
    assert_eq!((outcome.status, &*outcome.stdout), (3, "11 13"), "{}", outcome.stderr);
    assert!(on(&files, &["run", "-DSIZE=2", "-DPARTS=0"], "").stderr.contains("lib/stack.h:6:10"));
    assert_eq!(on(&files, &["loops", "-DSIZE=2", "-DPARTS=2"], "").status, 0);

    let bmc = |more: &[&str]| on(&files, &[&["bmc", "-DSIZE=1", "-DPARTS=2"], more].concat(), "");
    let answer = bmc(&["--json"]).json();
    let failed =
        &answer["properties"][answer["findings"][0]["property"].as_u64().unwrap() as usize];
    assert_eq!((&failed["file"], &failed["line"]), (&json!(files[0]), &json!(6)));
    assert!(bmc(&[]).stdout.contains(&format!("on line 6 of {}", files[0])));
    assert!(bmc(&["--lang", "zh"]).stdout.contains(&format!("{} 第 6 行", files[0])));

    let link = on(&files, &["link", "bmc", "-DSIZE=1", "-DPARTS=2"], "").stdout;
    let scene: Scene = unpack(link.trim().trim_start_matches('#')).unwrap();
    let joined = scene.request["source"].as_str().unwrap();
    assert_eq!(stepcheck(&["bmc", "-", "--json"], joined).json(), answer);
}

#[test]
fn what_a_linker_would_miss_or_refuse_is_told() {
    let refusal = |one: &str, other: &str| {
        let files = project("clash", &[("one.c", one), ("other.c", other)]);
        let error = on(&files, &["bmc", "--json"], "").json()["error"].take();
        (error["file"].as_str().map(|file| file.ends_with("other.c")), error["line"].clone())
    };
    let in_other = |line: u32| (Some(true), json!(line));
    assert_eq!(refusal("int main() {}", "\nint main() {}"), in_other(2));
    assert_eq!(refusal("int f(int); int main() { f(1); }", "double f(int n) {}"), in_other(1));
    assert_eq!(refusal("int n; int main() {}", "extern double n;"), in_other(1));
    assert_eq!(refusal("#define N 1\nint main() {}", "\n\nint n = N;"), in_other(3));
    assert_eq!(refusal("int main() {} /* open", "*/"), (Some(false), json!(1)));
    let hidden = [("one.c", "static int f() { return 1; }"), ("other.c", "int main() { f(); }")];
    assert!(on(&project("hidden", &hidden), &["run"], "").stderr.contains("`f` has no body"));
}

#[test]
fn every_command_prints_the_warnings() {
    for command in ["run", "bmc", "loops"] {
        let outcome = stepcheck(&[command, "-"], "int x = 1;\nif (x = 0) x++;");
        assert!((outcome.stdout + &outcome.stderr).contains("To compare, write `==`"), "{command}");
        assert_eq!(outcome.status, 0);
    }
}
