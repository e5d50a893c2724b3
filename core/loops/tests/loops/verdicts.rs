//! Each program's first line is `// IDEAL/MACHINE`, and then words that its report must contain, or
//! after a `!` must not.

use crate::{after_looks, report, request};
use stepcheck_protocol::{IntModel, loops::Request};

#[test]
fn every_program_gets_its_verdict() {
    let mut failures = Vec::new();
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/loops/programs")).unwrap()
    {
        let path = entry.unwrap().path();
        let source = std::fs::read_to_string(&path).unwrap();
        let mut expected = source.lines().next().unwrap().split_whitespace().skip(1);
        let report = report(&request(&source), after_looks(4_000));
        let (verdict, whole) =
            (format!("{}/{}", report.ideal.word(), report.machine.word()), format!("{report:?}"));
        let fits =
            |word: &str| whole.contains(word.trim_start_matches('!')) != word.starts_with('!');
        if expected.next() != Some(&verdict) || !expected.all(fits) {
            failures.push(format!("{}: {verdict}\n{whole}", path.display()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn a_deadline_that_has_passed_gives_unknown() {
    let report =
        report(&request("int n; while (n > 0) n--;"), stepcheck_protocol::Deadline::when(|| true));
    assert!(format!("{:?}", report.machine).contains("OutOfTime"));
}

#[test]
fn a_long_switch_is_ranked() {
    let cases = (0..400).map(|case| format!("case {case}: n -= {}; break;", 1 + case % 7));
    let source = format!(
        "int n; while (n > 0) switch (n) {{ {} default: n--; }}",
        cases.collect::<String>()
    );
    let report = report(&request(&source), after_looks(4_000));
    assert_eq!([report.ideal.word(), report.machine.word()], ["terminates"; 2]);
}

#[test]
fn numbers_that_explode_are_given_up_on() {
    let source =
        "long x = 3, y = nondet_long(); while (x != y) { x = x * x * x * x; y = y * y + x; }";
    let request = Request { ints: Some(IntModel::Ideal), ..request(source) };
    assert_ne!(report(&request, after_looks(600)).ideal.word(), "terminates");
}
