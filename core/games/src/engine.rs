//! The Games analysis, on the narrowest integers that hold the board.

use crate::plan::Plan;
use crate::run::{Progress, Run};
use stepcheck_protocol::games::{Answer, Event, Games, Query, Refusal, Report, Request};
use stepcheck_protocol::{Deadline, Diagnostic, Engine, Watch};

pub struct GamesEngine(Box<dyn Progress>);

impl GamesEngine {
    /// Unless it `may_search`, it builds the whole game however large that is.
    fn new(plan: Plan, may_search: bool) -> Self {
        match u32::from(plan.record.rules.grid.size()) {
            ..=u32::BITS => Self(Box::new(Run::<u32>::new(plan, may_search))),
            _ => Self(Box::new(Run::<u128>::new(plan, may_search))),
        }
    }
}

impl Engine<Games> for GamesEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<Refusal>> {
        Ok(Self::new(Plan::read(request)?, true))
    }

    fn advance(&mut self, watch: &mut Watch<Event>) -> Option<Report> {
        self.0.advance(watch)
    }

    fn answer(&mut self, query: &Query, deadline: &Deadline) -> Answer {
        let answer = match query {
            Query::Cost(request) => Plan::read(request).ok().and_then(|plan| {
                let report = Self::new(plan, false).finish(&mut Watch::silent(deadline.clone()));
                report.stop.is_none().then_some(Answer::Cost(report.cost))
            }),
            _ => self.0.study().and_then(|study| study.inspect(query, deadline)),
        };
        answer.unwrap_or(Answer::Unavailable)
    }
}
