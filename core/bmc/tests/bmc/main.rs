//! Whole verdicts: on small programs with known answers, and on random ones against exhaustive runs.

mod differential;
mod fixtures;
mod generate;
mod sanitizers;
mod stages;
mod traces;

use stepcheck_bmc::BugsEngine;
use stepcheck_protocol::bugs::{Answer, Focus, Pipeline, Query, Report, Request};
use stepcheck_protocol::{Deadline, Engine, Watch};

fn analyse(request: &Request) -> (BugsEngine, Report) {
    let mut engine = BugsEngine::start(request)
        .unwrap_or_else(|refusal| panic!("{refusal:?}\n{}", request.program.source));
    let report = engine.finish(&mut Watch::silent(Deadline::never()));
    (engine, report)
}

fn pipeline(engine: &mut BugsEngine, focus: Focus) -> Pipeline {
    match engine.answer(&Query::Pipeline(focus), &Deadline::never()) {
        Answer::Pipeline(pipeline) => *pipeline,
        other => panic!("{other:?}"),
    }
}
