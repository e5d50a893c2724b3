//! Whole verdicts: on small programs with known answers, and on random ones against exhaustive search.

mod annotations;
mod fixtures;
mod toy8;

use stepcheck_protocol::c::Program;
use stepcheck_protocol::proofs::{Method, Report, Request};
use stepcheck_protocol::{Deadline, Engine, Watch};
use stepcheck_prove::ProofsEngine;

fn request(source: &str, method: Method) -> Request {
    Request { program: Program::new(source), method, ..Request::default() }
}

fn report(request: &Request) -> Report {
    ProofsEngine::start(request)
        .unwrap_or_else(|refusal| panic!("{refusal:?}\n{}", request.program.source))
        .finish(&mut Watch::silent(Deadline::never()))
}
