//! Each file in `programs` starts with its verdict and options, as in `// safe unwind=4 prove`.
//! `exception=` and `fault=` are those of the first finding.
//! A line that must fail ends in `// fails`, and one that no run reaches in `// unreachable`.

use crate::{analyse, pipeline};
use std::collections::BTreeSet;
use stepcheck_protocol::bugs::{Focus, Request, Status};
use stepcheck_protocol::c::Program;

#[test]
fn every_program_gets_its_verdict_and_statuses() {
    let mut wrong = Vec::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs")).unwrap()
    {
        let path = entry.unwrap().path();
        let source = std::fs::read_to_string(&path).unwrap();
        let words: Vec<&str> = source.lines().next().unwrap().split(' ').collect();
        let option =
            |name: &str| words.iter().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
        let mut request = Request {
            program: Program::new(&source),
            prove: words.contains(&"prove"),
            ..Request::default()
        };
        request.unwind = option("unwind").map(|bound| bound.parse().unwrap());
        request.reads_succeed = words.contains(&"reads-succeed");
        if let Some(checks) = option("checks") {
            request.checks = checks.split(',').map(|check| check.parse().unwrap()).collect();
        }
        let (mut engine, report) = analyse(&request);
        let marked = |status: Status| -> BTreeSet<u32> {
            (1..)
                .zip(source.lines())
                .filter(|(_, line)| line.ends_with(&format!("// {status}")))
                .map(|(number, _)| number)
                .collect()
        };
        let found = |status: Status| -> BTreeSet<u32> {
            report
                .properties
                .iter()
                .filter(|property| property.status == status)
                .map(|property| property.span.line(&source))
                .collect()
        };
        let exception = report
            .findings
            .first()
            .and_then(|finding| finding.exception)
            .map(|exception| format!("{exception:?}"));
        let fault = report.findings.first().map(|finding| format!("{:?}", finding.fault));
        let fault = fault.as_deref().and_then(|fault| fault.split(' ').next());
        let right = report.verdict.to_string() == words[1]
            && marked(Status::Fails) == found(Status::Fails)
            && marked(Status::Unreachable).is_subset(&found(Status::Unreachable))
            && option("exception") == exception.as_deref()
            && option("fault").is_none_or(|wanted| Some(wanted) == fault)
            && option("bound").is_none_or(|bound| bound == report.bound.to_string());
        if !right {
            wrong.push(format!(
                "{path:?}: {} at {}, {:?} fail, {exception:?}, {fault:?}, {:?}",
                report.verdict,
                report.bound,
                found(Status::Fails),
                report.doubt
            ));
        }
        assert!(!pipeline(&mut engine, Focus::default()).steps.is_empty());
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
