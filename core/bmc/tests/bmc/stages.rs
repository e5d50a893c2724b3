//! The listings of one small program, worked out by hand.

use crate::{analyse, pipeline};
use stepcheck_protocol::bugs::{Fate, Focus, Line, Request};
use stepcheck_protocol::c::Program;

fn texts(lines: &[Line]) -> Vec<&str> {
    lines.iter().map(|line| line.text.as_str()).collect()
}

#[test]
fn a_branch_is_renamed_merged_and_sliced() {
    let source =
        "int main(void) { int x = nondet_int(); int y = x & 1; if (x < 0) x = 0; assert(x > 0); }";
    let (mut engine, _) = analyse(&Request { program: Program::new(source), ..Request::default() });
    let plain = pipeline(&mut engine, Focus { simplify: false, ..Focus::default() });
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

    let folded = pipeline(&mut engine, Focus::default());
    assert_eq!(folded.renamed[3].fate, Fate::Folded);
    assert!(!texts(&folded.formula).contains(&"x#2 == 0"));
}
