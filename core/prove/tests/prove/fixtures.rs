//! Each file in `programs` starts with its ideal and machine verdicts, as in `// holds fails`. A `*`
//! stands for anything but `fails`. After them may come a method, and a line that fails ends in `// fails`.

use crate::{report, request};
use stepcheck_protocol::proofs::Method;

#[test]
fn every_program_gets_its_verdicts() {
    let mut wrong = Vec::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs")).unwrap()
    {
        let path = entry.unwrap().path();
        let source = std::fs::read_to_string(&path).unwrap();
        let words: Vec<&str> = source.lines().next().unwrap().split(' ').collect();
        let method = words.get(3).map_or(Method::Auto, |name| name.parse().unwrap());
        let report = report(&request(&source, method));
        for (verdict, expected) in [(&report.ideal, words[1]), (&report.machine, words[2])] {
            let is_right = match verdict.failure() {
                Some(run) => {
                    let line = source.lines().nth(run.span.line(&source) as usize - 1).unwrap();
                    expected == "fails" && line.ends_with("// fails")
                }
                None => [verdict.word(), "*"].contains(&expected),
            };
            wrong.extend((!is_right).then(|| format!("{path:?}: {verdict:?}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_proof_shows_only_the_invariants_that_it_needs() {
    let source = "void f(int n) { int i = 0, spare = 7, odd = 1;
        while (i < n) { i++; spare += 3; odd += 2; }
        assert(i >= 0); }";
    let report = report(&request(source, Method::Auto));
    for verdict in [report.ideal, report.machine] {
        let stepcheck_protocol::proofs::Verdict::Holds(proof) = verdict else { panic!() };
        assert_eq!(proof.loops[0].invariants, ["i >= 0"]);
    }
}
