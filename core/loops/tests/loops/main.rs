mod claims;
mod evidence;
mod library;
mod paths;
mod random;
mod toy8;
mod typed_back;
mod verdicts;

use std::cell::Cell;
use stepcheck_loops::LoopsEngine;
use stepcheck_protocol::c::Program;
use stepcheck_protocol::loops::{Report, Request};
use stepcheck_protocol::{Deadline, Engine, Watch};

/// How many times the usual number of random programs to try.
fn rounds() -> u64 {
    std::env::var("STEPCHECK_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn request(source: &str) -> Request {
    Request { program: Program::new(source), ..Request::default() }
}

/// Passes after being asked so often, so that a test gives the same answer on every machine.
fn after_looks(looks: u32) -> Deadline {
    let count = Cell::new(0);
    Deadline::when(move || count.replace(count.get() + 1) > looks)
}

fn report(request: &Request, deadline: Deadline) -> Report {
    LoopsEngine::start(request).unwrap().finish(&mut Watch::silent(deadline))
}
