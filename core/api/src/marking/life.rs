//! Marks the first move of a life-and-death problem.

use super::{Marked, Marker};
use stepcheck_board::{Move, Setup};
use stepcheck_games::GamesEngine;
use stepcheck_protocol::course::Mark;
use stepcheck_protocol::games::{Event, Games, Life, Method, Request};
use stepcheck_protocol::{Engine, Watch};

impl Marker<'_> {
    pub(super) fn first_move(&self, answer: &str) -> Marked {
        let mut setup = self.request::<Games>()?.setup;
        let record = setup.record().ok().filter(|record| record.rules.stake().is_some());
        let grid = record.ok_or(Mark::BadExercise)?.rules.grid;
        let before = self.life(&setup)?;
        if before.is_hopeless() {
            return Err(Mark::AlreadySettled);
        }
        setup.play(answer.trim().into());
        let after = self.life(&setup)?;
        let reply = after.line.first().unwrap_or(&Move::Pass).name(&grid);
        (after.fate == before.fate).then_some(()).ok_or(Mark::Refuted { reply, fate: after.fate })
    }

    /// The fate and the main line, without waiting for the study of every move.
    fn life(&self, setup: &Setup) -> Result<Life, Mark> {
        let request =
            Request { setup: setup.clone(), method: Method::Search, ..Request::default() };
        let mut engine =
            GamesEngine::start(&request).map_err(|refusal| Mark::Game(refusal.fact))?;
        loop {
            let mut found = None;
            let mut listener = |event| match event {
                Event::Life(life) if !life.line.is_empty() => found = Some(*life),
                _ => {}
            };
            let report =
                engine.advance(&mut Watch::listening(&mut listener, self.deadline.clone()));
            if found.is_some() || report.is_some() {
                return found.or(report.and_then(|report| report.life)).ok_or(Mark::Undecided);
            }
        }
    }
}
