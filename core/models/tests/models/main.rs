//! The checker against a naive explicit-state one, and the engines on fixed inputs.

mod agreement;
mod ispl;
mod oracle;
mod random;
mod slips;
mod soup;
mod strategies;

use stepcheck_models::ModelsEngine;
use stepcheck_protocol::models::{Event, Report, Request};
use stepcheck_protocol::{Deadline, Engine, Watch};

/// `count` seeds from `first`, or with `STEPCHECK_ROUNDS=N` that many times more.
fn seeds(first: u64, count: u64) -> std::ops::Range<u64> {
    let rounds = std::env::var("STEPCHECK_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    first * rounds..(first + count) * rounds
}

fn request(source: &str) -> Request {
    Request { source: source.into(), ..Request::default() }
}

fn check(request: &Request) -> Report {
    let engine = ModelsEngine::start(request);
    let mut engine = engine.unwrap_or_else(|refusal| panic!("{refusal:?} in\n{}", request.source));
    engine.finish(&mut Watch::silent(Deadline::never()))
}

/// Runs as the page does.
fn watch(request: &Request) -> (ModelsEngine, Vec<Event>, Report) {
    let mut engine = ModelsEngine::start(request).unwrap();
    let mut events = Vec::new();
    let report =
        engine.finish(&mut Watch::listening(&mut |event| events.push(event), Deadline::never()));
    (engine, events, report)
}

/// As `TTF`.
fn verdicts(report: &Report) -> String {
    let letter = |holds| match holds {
        Ok(true) => 'T',
        Ok(false) => 'F',
        Err(_) => '?',
    };
    report.verdicts.iter().map(|verdict| letter(verdict.holds)).collect()
}
