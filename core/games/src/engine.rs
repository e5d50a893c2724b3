//! The Games analysis, on the narrowest integers that hold the board.

use crate::plan::Plan;
use crate::run::{Progress, Run};
use stepcheck_board::{Points, Setup};
use stepcheck_protocol::games::{Answer, Event, Games, Query, Refusal, Report, Request};
use stepcheck_protocol::{Deadline, Diagnostic, Engine, Watch};

pub struct GamesEngine {
    run: Box<dyn Progress>,
    setup: Setup,
}

impl GamesEngine {
    /// Unless it `may_search`, it builds the whole game however large that is.
    fn new(plan: Plan, may_search: bool) -> Self {
        let setup = plan.request.setup.clone();
        let run: Box<dyn Progress> = match plan.record.rules.grid.size() {
            ..=32 => Box::new(Run::<u32>::new(plan, may_search)),
            33..=128 => Box::new(Run::<u128>::new(plan, may_search)),
            _ => Box::new(Run::<Points>::new(plan, may_search)),
        };
        Self { run, setup }
    }
}

impl Engine<Games> for GamesEngine {
    fn start(request: &Request) -> Result<Self, Diagnostic<Refusal>> {
        Ok(Self::new(Plan::read(request)?, true))
    }

    fn advance(&mut self, watch: &mut Watch<Event>) -> Option<Report> {
        self.run.advance(watch)
    }

    fn answer(&mut self, query: &Query, deadline: &Deadline) -> Answer {
        let answer = match *query {
            Query::Cost { size, method, symmetry } => {
                let game = self.setup.game;
                let empty = |(width, height)| Setup { game, width, height, ..Setup::default() };
                let setup = size.map_or_else(|| self.setup.clone(), empty);
                Plan::read(&Request { setup, method, symmetry, ..Request::default() })
                    .ok()
                    .and_then(|plan| {
                        let report =
                            Self::new(plan, false).finish(&mut Watch::silent(deadline.clone()));
                        report.stop.is_none().then_some(Answer::Cost(report.cost))
                    })
            }
            _ => self.run.study().and_then(|study| study.inspect(query, deadline)),
        };
        answer.unwrap_or(Answer::Unavailable)
    }
}
