//! A trace has every input and what bears on the failure, and stays short however long the run is.

use crate::analyse;
use stepcheck_protocol::bugs::{Column, Deed, Finding, Request};
use stepcheck_protocol::c::Program;

fn finding(body: &str) -> Finding {
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
    let program = Program::new(format!("{headers}{body}"));
    analyse(&Request { program, ..Request::default() }).1.findings.first().expect(body).clone()
}

/// The steps, with `<` before an input.
fn steps(finding: &Finding) -> String {
    let steps = finding.trace.steps.iter().map(|step| match &step.deed {
        Deed::Sets { name, value } => format!("{name} = {value}"),
        Deed::Reads { name, value } => format!("<{name} = {value}"),
        Deed::ReadFails => "<fails".into(),
        Deed::Frees { name } => format!("free {name}"),
        Deed::Rounds { first, last } => format!("({first}-{last})"),
        Deed::Gap => "…".into(),
    });
    steps.collect::<Vec<_>>().join("; ")
}

/// The arrays, with `!` after the index that fails.
fn rows(finding: &Finding) -> Vec<String> {
    let rows = finding.trace.arrays.iter().map(|row| {
        let columns = row.columns().into_iter().map(|column| match column {
            Column::Cell(index, value) if row.failing == Some(index) => format!("{value}!"),
            Column::Cell(_, value) => value.into(),
            Column::Outside(index) => format!("[{index}]!"),
            Column::Gap => "…".into(),
        });
        format!("{}: {}", row.name, columns.collect::<Vec<_>>().join(" "))
    });
    rows.collect()
}

#[test]
fn only_inputs_and_what_bears_on_the_failure_are_shown() {
    let found = finding(
        r#"int half(int noise, int x) { return x / 2; }
        int main() { int a, b; if (scanf("%d %d", &a, &b) != 2 || a != 7 || b != 4) return 0;
            int unused = nondet_bool(), junk = a + 1, h = half(junk, b), t[3] = {5, 6, 2};
            printf("%d", junk + unused); return a / (h - t[2]); }"#,
    );
    assert_eq!(steps(&found), "<a = 7; <b = 4; <unused = 0; x = 4; h = 2; t[2] = 2");
    assert_eq!((rows(&found), found.trace.is_sliced), (vec!["t: 5 6 2".into()], true));
}

#[test]
fn a_branch_bears_on_what_it_kept_from_being_assigned() {
    let found = finding(
        "int main() { int limit = 3, other = 4, d = 0; if (limit > 5) d = 1; return 9 / d; }",
    );
    assert_eq!(steps(&found), "limit = 3; d = 0");
}

#[test]
fn a_thousand_rounds_are_folded() {
    let found = finding(
        "int main() { int buf[1000], sum = 0; for (int i = 0; i <= 1000; i++) { buf[i] = 2 * i; sum++; } }",
    );
    assert_eq!(steps(&found), "i = 0; i = 1; i = 2; (3-998); i = 999; i = 1000");
    assert_eq!(rows(&found), ["buf: 0 2 4 … 1994 1996 1998 [1000]!"]);

    let found =
        finding("int big[100000]; int main() { for (int i = 0; i <= 100000; i++) big[i] = 1; }");
    assert_eq!(steps(&found), "i = 0; i = 1; i = 2; …; i = 99999; i = 100000");

    // The end of a run with this much memory is not logged, so no step is passed off as its last.
    let found =
        finding("int big[900000]; int main() { for (int i = 0; i <= 900000; i++) big[i] = 1; }");
    let start = steps(&found);
    assert!(
        start.starts_with("i = 0; big[0] = 1; i = 1;") && start.ends_with("i = 7; …"),
        "{start}"
    );
}

#[test]
fn matrices_strings_and_blocks_are_rows_too() {
    let found = finding(
        "int main() { int m[2][3] = {{1, 2, 3}, {4, 5, 6}}, r = 0, c = 3; return m[r][c]; }",
    );
    assert_eq!(rows(&found), ["m[0]: 1 2 3 [3]!", "m[1]: 4 5 6"]);

    let found = finding(
        "struct { int r, c; } at = {1, 2}; int m[2][2]; int main() { return m[at.r][at.c]; }",
    );
    assert_eq!(rows(&found), ["m[0]: 0 0", "m[1]: 0 0 [2]!"]);

    let found =
        finding(r#"int main() { char s[4]; strcpy(s, "ab"); return 1 / (int)(strlen(s) - 2); }"#);
    assert_eq!(
        (&steps(&found)[..], rows(&found)),
        (r#"s = "ab""#, vec![r"s: 'a' 'b' '\0' ?".into()])
    );

    let found = finding("int main() { int *p = calloc(2, sizeof *p), i = -1; return p[i]; }");
    assert_eq!(rows(&found), ["heap1: [-1]! 0 0"]);
}

#[test]
fn a_use_after_free_shows_the_free() {
    let found = finding(
        "int main() { int *p = malloc(4), *q = p, *r = malloc(4); free(r); free(p); return *q; }",
    );
    assert_eq!(steps(&found), "p = &heap1; q = &heap1; free heap1");
}

#[test]
fn the_values_of_one_call_make_one_row() {
    let found = finding(
        "int main() { int s = 0; for (int i = 0; i < 3; i++) s += nondet_bool(); assert(s < 3); }",
    );
    let [row] = &found.input_rows()[..] else { panic!("{:?}", found.inputs) };
    assert_eq!((&row.name[..], &row.value[..]), ("nondet_bool()", "1, 1, 1"));
}
