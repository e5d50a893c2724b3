//! Under `toy8` every input can be tried, which says exactly which properties can fail.

use crate::generate::{MOST_ROUNDS, program};
use crate::{analyse, pipeline};
use std::collections::BTreeSet;
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::ir::{CheckKind, InstrKind, Origin};
use stepcheck_protocol::bugs::{Focus, Report, Request, Status};
use stepcheck_protocol::c::{Check, Checks, Choices};
use stepcheck_protocol::{DataModel, Span};

type Failures = BTreeSet<(Span, CheckKind)>;

fn run_every_input(request: &Request) -> Failures {
    let options = stepcheck_c::Options { data_model: request.data_model, ..Default::default() };
    let program = stepcheck_c::compile(&request.source, &options).unwrap();
    let instrs = program
        .functions
        .iter()
        .flat_map(|function| &function.blocks)
        .flat_map(|block| &block.instrs);
    let inputs: Vec<_> = instrs
        .filter(|instr| matches!(instr.kind, InstrKind::Havoc { origin: Origin::Nondet(_), .. }))
        .collect();
    let mut failures = Failures::new();
    for values in (-128..128).flat_map(|first| (-1..3).map(move |second| [first, second])) {
        let mut settings = Settings { checks: request.checks, ..Settings::default() };
        let choices = inputs
            .iter()
            .zip(values)
            .map(|(input, value)| (input.site, Choices { first: vec![value], repeat: Vec::new() }));
        settings.witness.values.extend(choices);
        match Machine::new(&program, &settings).run(100_000).expect("every run ends") {
            Outcome::Failed(failure) if failure.is_checked => {
                failures.insert((failure.span, failure.kind));
            }
            _ => {}
        }
    }
    failures
}

fn with_status(report: &Report, statuses: &[Status]) -> Failures {
    let properties =
        report.properties.iter().filter(|property| statuses.contains(&property.status));
    properties.map(|property| (property.span, property.kind)).collect()
}

/// `STEPCHECK_PROGRAMS=5000` runs it at length.
#[test]
fn verdicts_agree_with_exhaustive_runs() {
    let count = std::env::var("STEPCHECK_PROGRAMS").map_or(100, |count| count.parse().unwrap());
    let mut proved_by_induction = 0;
    for seed in 0..count {
        let checks = Checks::ALL
            .with(Check::SignedOverflow, seed % 2 == 0)
            .with(Check::Bounds, seed % 5 != 0);
        let mut request = Request {
            source: program(seed),
            data_model: DataModel::Toy8,
            unwind: Some(MOST_ROUNDS),
            checks,
            prove: false,
            ..Request::default()
        };
        let context = format!("seed {seed}\n{}", request.source);
        let (truth, (mut engine, report)) = (run_every_input(&request), analyse(&request));
        assert_eq!(with_status(&report, &[Status::Fails]), truth, "{context}");
        assert_eq!(
            with_status(&report, &[Status::Unknown, Status::Bounded]),
            Failures::new(),
            "{context}"
        );

        let focus = Focus { property: None, simplify: seed % 3 == 0, slice: seed % 4 != 0 };
        assert_eq!(
            pipeline(&mut engine, focus).solving.satisfiable,
            Some(!truth.is_empty()),
            "{context}"
        );

        (request.unwind, request.prove) = (Some(seed as u32 % 2), true);
        let shallow = analyse(&request).1;
        assert!(
            with_status(&shallow, &[Status::Holds, Status::Unreachable]).is_disjoint(&truth),
            "{context}"
        );
        proved_by_induction += shallow.induction.map_or(0, |induction| induction.proved.len());
    }
    assert!(proved_by_induction > 0);
}
