//! The listings of one small program, worked out by hand.

use crate::{analyse, pipeline};
use stepcheck_protocol::bugs::{Deed, Fate, Focus, Line, Pipeline, Report, Request};
use stepcheck_protocol::c::Program;

fn texts(lines: &[Line]) -> Vec<&str> {
    lines.iter().map(|line| line.text.as_str()).collect()
}

#[test]
fn a_branch_is_renamed_merged_and_sliced() {
    let source =
        "int main(void) { int x = nondet_int(); int y = x & 1; if (x < 0) x = 0; assert(x > 0); }";
    let (mut engine, _) = analyse(&Request { program: Program::new(source), ..Request::default() });
    let plain = pipeline(&mut engine, Focus::default());
    let renamed = [
        "x#1 = nondet_int()",
        "y#1 = x#1 & 1",
        "g1 = x#1 < 0",
        "x#2 = 0",
        "x#3 = g1 ? x#2 : x#1",
        "assert(x#3 > 0)",
    ];
    assert_eq!(texts(&plain.renamed), renamed);
    assert_eq!(plain.renamed[1].fate, Fate::Sliced);
    assert_eq!(
        texts(&plain.formula),
        ["x#1", "g1 == (x#1 < 0)", "x#2 == 0", "x#3 == (g1 ? x#2 : x#1)", "x#3 <= 0"]
    );
    assert_eq!(plain.cnf.costs.iter().sum::<u64>(), plain.cnf.clause_count);

    let folded = pipeline(&mut engine, Focus { simplify: Some(true), ..Focus::default() });
    assert_eq!(folded.renamed[3].fate, Fate::Folded);
    assert!(!texts(&folded.formula).contains(&"x#2 == 0"));
}

fn staged(source: &str) -> (Report, Pipeline) {
    let (mut engine, report) =
        analyse(&Request { program: Program::new(source), ..Request::default() });
    (report, pipeline(&mut engine, Focus::default()))
}

#[test]
fn a_long_formula_is_folded_by_default() {
    let (_, shown) = staged(
        "int main(void) { int s = nondet_int() & 1; for (int i = 0; i < 40; i++) s += i; assert(s < 0); }",
    );
    assert!(shown.is_folded);
}

#[test]
fn the_solution_on_show_is_the_counterexample() {
    let programs = [
        "int x = nondet_int(), y = nondet_int(); assert(x - y != 1 && x != y + 7);",
        r#"int x, y; scanf("%d %d", &x, &y); if (x > y) assert(x + y > 1000);"#,
        "int x = nondet_int(), y = 0; if (x > 5) y = nondet_int(); assert(y < x);",
        r#"int x = 0, a[2]; if (scanf("%d", &x) == 1 && x > 0 && x < 3) scanf("%d", &a[x]);"#,
        "int x = getchar(), y = getchar(); assert(x <= y);",
    ];
    for source in programs {
        let (report, shown) = staged(source);
        let solution: Vec<_> = shown.formula.iter().zip(&shown.solving.values).collect();
        let is_number = |value: &str| value.parse::<i64>().is_ok();
        let is_x = |line: &Line| line.text.starts_with("x#");
        let (_, x) = solution
            .iter()
            .rfind(|(line, value)| is_x(line) && value.as_deref().is_some_and(is_number))
            .expect(source);
        let read = report.findings[0].trace.steps.iter().find_map(|step| match &step.deed {
            Deed::Reads { name, value } if name == "x" => Some(value),
            _ => None,
        });
        assert_eq!(x.as_ref(), Some(read.expect(source)), "{source}");
    }
}

#[test]
fn the_simplified_program_keeps_the_students_words() {
    let (_, shown) = staged(
        "struct account { long id; int balance; };
         int owes(struct account a) { return a.balance < 0; }
         int main(void) { struct account acc = { 1, 121 }; char reply = getchar(); if (reply == 'y') assert(owes(acc)); }",
    );
    let listing = texts(&shown.simplified).join("\n");
    for wanted in ["acc.id = 1;", "acc.balance = 121;", "reply != 'y'", "owes(a) {", "= owes(acc);"]
    {
        assert!(listing.contains(wanted), "{wanted} in\n{listing}");
    }
    let unwound = texts(&shown.unwound).join("\n");
    assert!(unwound.contains("a = acc;"), "{unwound}");
    for unwanted in ["memmove", "&acc", "*tmp"] {
        assert!(!listing.contains(unwanted) && !unwound.contains(unwanted), "{listing}\n{unwound}");
    }

    let (_, shown) = staged(
        "struct point { int x, y; };
         struct point moved(struct point p, int by) { p.x += by; return p; }
         int main(void) { struct point a[2] = {{1, 2}}; char s[] = \"Ada\"; a[1] = moved(a[0], nondet_int()); }",
    );
    let listing = texts(&shown.simplified).join("\n");
    for wanted in ["moved(p, by) {", "result = p;", "s[1] = 'd';", " = moved(a[0], "] {
        assert!(listing.contains(wanted), "{wanted} in\n{listing}");
    }
}
