mod claims;
mod paths;
mod toy8;
mod verdicts;

use std::cell::Cell;
use stepcheck_loops::LoopsEngine;
use stepcheck_protocol::loops::{Report, Request};
use stepcheck_protocol::{Deadline, Engine, Watch};

fn request(source: &str) -> Request {
    Request { source: source.into(), ..Request::default() }
}

/// Passes after being asked so often, so that a test gives the same answer on every machine.
fn after_looks(looks: u32) -> Deadline {
    let count = Cell::new(0);
    Deadline::when(move || count.replace(count.get() + 1) > looks)
}

fn report(request: &Request, deadline: Deadline) -> Report {
    LoopsEngine::start(request).unwrap().finish(&mut Watch::silent(deadline))
}
