//! `stepcheck bmc`, and its exports in other tools where those are installed.

mod common;

use common::{scratch, stepcheck, tool};
use serde_json::json;

use stepcheck_protocol::bugs::{Caption, Deed, Doubt, Headline, Remark, Status};
use stepcheck_words::{Language, Words};

const COUNTER: &str = "int main(void) {\n  int i = 0;\n  while (i < 3) i++;\n  assert(i == 3);\n}";
const TWO_INPUTS: &str = "#include <stdio.h>\nint main(void) {\n  int n = 1;\n  scanf(\"%d\", &n);\n  int m = nondet_int();\n  assert(n != 41 || m != -7);\n}";

#[test]
fn every_fact_is_worded() {
    for words in [Language::English, Language::Chinese].map(Words::embedded) {
        let missing = [
            words.missing::<Caption>(),
            words.missing::<Deed>(),
            words.missing::<Doubt>(),
            words.missing::<Headline>(),
            words.missing::<Remark>(),
            words.missing::<Status>(),
        ];
        assert_eq!(missing.concat(), [""; 0]);
    }
}

#[test]
fn bounded_never_reads_as_proved() {
    let short = stepcheck(&["bmc", "-", "--unwind", "2"], COUNTER);
    assert!(
        short.stdout.starts_with("No bug within 2 iterations. That is not a proof."),
        "{}",
        short.stdout
    );
    let whole = stepcheck(&["bmc", "-", "--checks", "assert", "--json"], COUNTER);
    assert_eq!((whole.status, &whole.json()["verdict"]), (0, &json!("safe")));
    assert_eq!(
        whole.json()["properties"],
        json!([{ "line": 4, "kind": "assert", "status": "holds" }])
    );
}

#[test]
fn a_long_trace_is_folded_and_its_array_is_a_row() {
    let source = "int main(void) {\n  int buf[1000], noise = 0;\n  for (int i = 0; i <= 1000; i++)\n    buf[i] = 7, noise++;\n}";
    let text = stepcheck(&["bmc", "-"], source).stdout;
    let trace = "what bears on the failure:
     3 | i = 0
     3 | i = 1
     3 | i = 2
     3 | … rounds 3 to 998 of this loop …
     3 | i = 999
     3 | i = 1000
Arrays when it fails:
       | [0] [1] [2] … [997] [998] [999]    [1000]
   buf |   7   7   7 …     7     7     7 >outside<
";
    assert!(text.contains(trace), "{text}");
}

#[test]
fn a_finding_comes_with_its_input() {
    let found = stepcheck(&["bmc", "-"], TWO_INPUTS);
    assert_eq!(found.status, 1);
    for expected in ["The assertion on line 6 can fail.", "\"41\"", "m = -7"] {
        assert!(found.stdout.contains(expected), "{}", found.stdout);
    }
}

#[test]
fn a_trace_names_the_elements_that_are_written() {
    let source = "void f(int i) { int a[3] = {7, 8, 9}; assume(i >= 0 && i < 3); if (i) a[i] = -1; assert(a[2] > 0); }";
    let trace = stepcheck(&["bmc", "-"], source).stdout;
    assert!(trace.contains("1 | a[2] = -1\n") && !trace.contains("a[2] = 9"), "{trace}");
}

#[test]
fn out_of_time_is_unknown_and_bad_c_is_refused() {
    let endless = stepcheck(
        &["bmc", "-", "--unwind", "4000000000", "--timeout", "0.05", "--json"],
        "int main() { for (;;); }",
    );
    assert_eq!((endless.status, &endless.json()["verdict"]), (3, &json!("unknown")));
    assert_eq!(stepcheck(&["bmc", "-"], "int main( {").status, 2);
}

#[test]
fn other_solvers_agree_on_the_exports() {
    let (cnf, smt) = (scratch("formula.cnf"), scratch("formula.smt2"));
    for (claim, fails) in [
        ("i != j || a[i] == a[j]", false),
        ("a[i] == a[j]", true),
        ("(__builtin_memset(a, j, sizeof a), a[i] == a[0])", false),
        ("(float)i + 1 > i", false),
        ("(int)(j * 0.5f) * 2 == j", true),
    ] {
        let source = format!(
            "void f(unsigned char i, unsigned char j) {{ int a[256]; a[i / 2] = 1; assert({claim}); }}"
        );
        assert_eq!(
            stepcheck(
                &["bmc", "-", "--checks", "assert", "--dimacs", &cnf, "--smtlib", &smt],
                &source
            )
            .status,
            i32::from(fails)
        );
        if let Some(cadical) = tool("cadical", &["-q", &cnf]) {
            assert_eq!(cadical.status.code(), Some(if fails { 10 } else { 20 }), "{claim}");
        }
        for answer in ["z3", "cvc5"].into_iter().filter_map(|solver| tool(solver, &[&smt])) {
            assert_eq!(
                String::from_utf8_lossy(&answer.stdout).trim(),
                if fails { "sat" } else { "unsat" },
                "{claim}"
            );
        }
    }
}

#[test]
fn the_harness_reproduces_the_bug_under_gcc() {
    let [program, harness, input, binary] =
        ["two_inputs.c", "harness.c", "input.txt", "two_inputs"].map(scratch);
    std::fs::write(&program, TWO_INPUTS).unwrap();
    stepcheck(&["bmc", &program, "--harness", &harness, "--input", &input], "");
    assert_eq!(std::fs::read_to_string(input).unwrap(), "41");
    if let Some(gcc) = tool(
        "gcc",
        &["-w", "-fpermissive", "-include", "assert.h", &program, &harness, "-o", &binary],
    ) {
        assert!(gcc.status.success(), "{}", String::from_utf8_lossy(&gcc.stderr));
        let run = tool(&binary, &[]).unwrap();
        assert!(String::from_utf8_lossy(&run.stderr).contains("n != 41 || m != -7"));
    }
}
