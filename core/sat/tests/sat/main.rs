mod marking;
mod random;
mod reading;

use stepcheck_protocol::sat::{Report, Request, Stepped};
use stepcheck_protocol::{Deadline, Engine, Watch};
use stepcheck_sat::SatEngine;

fn rounds(usual: u64) -> u64 {
    usual * std::env::var("STEPCHECK_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn request(source: &str) -> Request {
    Request { source: source.into(), ..Request::default() }
}

fn solve(request: &Request) -> (Report, Option<Stepped>) {
    let mut stepped = None;
    let mut listener = |event| stepped = Some(event);
    let mut engine = SatEngine::start(request).unwrap();
    (engine.finish(&mut Watch::listening(&mut listener, Deadline::never())), stepped)
}
