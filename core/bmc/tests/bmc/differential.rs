//! Every property's status, held against the interpreter's runs of random programs. A failure is
//! replayed before it is reported, so what is left to refute is every other status.

use crate::analyse;
use crate::generate::{bounded, unbounded, unset};
use fastrand::Rng;
use std::collections::BTreeSet;
use stepcheck_c::Strict;
use stepcheck_c::interp::{Machine, Outcome, Settings};
use stepcheck_c::ir::{CheckKind, InstrKind, Origin, Program};
use stepcheck_protocol::bugs::{Answer, Focus, Query, Report, Request, Status};
use stepcheck_protocol::c::{Cell, Check, Checks, Choices, Witness};
use stepcheck_protocol::{DataModel, Deadline, Engine, Span, c};

type Places = BTreeSet<(Span, CheckKind)>;

/// `STEPCHECK_ROUNDS=N` tries N times as many, and `STEPCHECK_SEED` says where to start.
fn seeds(count: u64) -> std::ops::Range<u64> {
    let read = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let first = read("STEPCHECK_SEED", 0);
    first..first + count * read("STEPCHECK_ROUNDS", 1)
}

/// Every `nondet_char` gives `wide`, every `nondet_uchar` gives `narrow`, and all else is random.
fn witness(program: &Program, wide: i128, narrow: i128, rng: &mut Rng) -> Witness {
    const TOKENS: [&str; 12] =
        ["1", "-2", " ", "\n", ",", "ab", "x", "-", "0", "inf", ".5", "longword"];
    let mut witness = Witness::default();
    witness.stdin.extend((0..rng.u8(..6)).flat_map(|_| TOKENS[rng.usize(..TOKENS.len())].bytes()));
    let blocks = program.functions.iter().flat_map(|function| &function.blocks);
    for instr in blocks.flat_map(|block| &block.instrs) {
        match &instr.kind {
            InstrKind::Havoc { origin: Origin::Nondet(name), .. } => {
                let odds = [2, 8, 40][rng.usize(..3)];
                let repeat = match &**name {
                    "nondet_char" => vec![wide],
                    "nondet_uchar" => vec![narrow],
                    _ => (0..40).map(|_| (rng.u8(..odds) > 0).into()).collect(),
                };
                witness.values.insert(instr.site, Choices { first: Vec::new(), repeat });
            }
            InstrKind::Declare { zeroed: false, .. } => {
                let repeat = vec![vec![Cell { offset: 0, size: 1, value: rng.i128(0..4) }]];
                witness.contents.insert(instr.site, Choices { first: Vec::new(), repeat });
            }
            _ => {}
        }
    }
    witness
}

/// The properties that some run fails.
fn failures_seen(request: &Request, seed: u64) -> Places {
    let strict = Strict { checks: request.checks, insists_on_unset: request.insists_on_unset };
    let options = stepcheck_c::Options { strict: Some(strict), ..(&request.program).into() };
    let program =
        stepcheck_c::compile(&request.program.source, &options).expect(&request.program.source);
    let mut rng = Rng::with_seed(seed);
    let inputs = (-128..128).flat_map(|wide| (0..4).map(move |narrow| (wide, narrow)));
    let first = Machine::new(&program, &Settings { checks: request.checks, ..Settings::default() });
    let failures = |(wide, narrow)| {
        let mut machine = first.again(&program, witness(&program, wide, narrow, &mut rng));
        let last = match machine.run(10_000) {
            Some(Outcome::Failed(failure)) if failure.is_checked => Some(failure),
            _ => None,
        };
        machine.slips(&program).into_iter().map(|slip| slip.failure).chain(last)
    };
    inputs.flat_map(failures).map(|failure| (failure.span, failure.kind)).collect()
}

fn assert_none_is(
    statuses: &[Status],
    places: Option<&Places>,
    report: &Report,
    request: &Request,
    seed: u64,
) {
    let source = &request.program.source;
    for property in &report.properties {
        let is_meant = places.is_none_or(|places| places.contains(&(property.span, property.kind)));
        assert!(
            !is_meant || !statuses.contains(&property.status),
            "seed {seed}, {}: {} on line {} is {} ({:?})\n{source}",
            request.program.data_model,
            property.kind,
            property.span.line(source),
            property.status,
            report.doubt,
        );
    }
    for &(span, kind) in places.into_iter().flatten() {
        let is_listed = report.properties.iter().any(|own| (own.span, own.kind) == (span, kind));
        assert!(
            is_listed,
            "seed {seed}: no {kind} property on line {}\n{source}",
            span.line(source)
        );
    }
}

fn request(source: String, data_model: DataModel, seed: u64) -> Request {
    let checks = Checks::ALL
        .with(Check::SignedOverflow, seed.is_multiple_of(2))
        .with(Check::Bounds, !seed.is_multiple_of(5));
    let program = c::Program { data_model, ..c::Program::new(source) };
    Request { program, checks, prove: false, ..Request::default() }
}

const PROVED: [Status; 2] = [Status::Holds, Status::Unreachable];

#[test]
fn unwinding_misses_no_failure() {
    for seed in seeds(30) {
        let (source, is_exact) = bounded::program(seed);
        let model = [DataModel::Toy8, DataModel::Lp64, DataModel::Ilp32][seed as usize % 3];
        let request =
            Request { unwind: Some(bounded::MOST_ROUNDS), ..request(source, model, seed) };
        let (seen, (mut engine, report)) = (failures_seen(&request, seed), analyse(&request));
        assert_none_is(&PROVED, Some(&seen), &report, &request, seed);
        assert_none_is(&[Status::Bounded], None, &report, &request, seed);
        if is_exact {
            assert_none_is(&[Status::Unknown], None, &report, &request, seed);
        }
        // The formula that is shown has its optimisations off, and goes to varisat alone.
        let holding = report.properties.iter().rposition(|own| own.status == Status::Holds);
        if model == DataModel::Toy8 {
            let property = holding.filter(|_| seed % 2 == 0).map(|index| index as u32);
            let focus = Focus { property, simplify: Some(seed % 4 == 3), slice: seed % 5 != 0 };
            let expected = property.is_none() && !report.findings.is_empty();
            // Unfolded, a loop of the library can make it huge.
            let asked = std::cell::Cell::new(0);
            let deadline = Deadline::when(move || asked.replace(asked.get() + 1) > 500);
            if let Answer::Pipeline(shown) = engine.answer(&Query::Pipeline(focus), &deadline) {
                let is_wrong = is_exact && shown.solving.satisfiable == Some(!expected);
                assert!(!is_wrong, "seed {seed}\n{}", request.program.source);
            }
        }
    }
}

#[test]
fn induction_proves_nothing_that_fails() {
    let mut proved = 0;
    for seed in seeds(20) {
        let source =
            if seed % 8 == 7 { bounded::program(seed).0 } else { unbounded::program(seed) };
        let model = if seed % 3 == 0 { DataModel::Lp64 } else { DataModel::Toy8 };
        let request = Request {
            unwind: Some(seed as u32 % 3),
            prove: true,
            ..request(source, model, seed / 2)
        };
        let (seen, (_, report)) = (failures_seen(&request, seed), analyse(&request));
        assert_none_is(&PROVED, Some(&seen), &report, &request, seed);
        proved += report.induction.map_or(0, |induction| induction.proved.len());
    }
    assert!(proved > 0);
}

#[test]
fn no_use_of_an_unset_value_is_missed() {
    let (mut failing, mut holding) = (0, 0);
    for seed in seeds(40) {
        let is_whole = seed.is_multiple_of(2);
        let request = Request {
            unwind: Some(if is_whole { 4 } else { seed as u32 % 3 }),
            prove: !is_whole,
            checks: Checks::ALL,
            insists_on_unset: true,
            ..request(unset::program(seed), DataModel::Lp64, seed)
        };
        let (seen, (_, report)) = (failures_seen(&request, seed), analyse(&request));
        assert_none_is(&PROVED, Some(&seen), &report, &request, seed);
        if is_whole {
            assert_none_is(&[Status::Bounded], None, &report, &request, seed);
        }
        for property in report.properties.iter().filter(|own| own.kind == CheckKind::Uninitialised)
        {
            failing += usize::from(property.status == Status::Fails);
            holding += usize::from(property.status == Status::Holds);
        }
    }
    assert!(failing > 0 && holding > 0);
}
