//! The answers that are formulas.

use super::{Marked, Marker, require};
use stepcheck_protocol::Kind;
use stepcheck_protocol::bdds::{self, Bdds};
use stepcheck_protocol::course::Mark;
use stepcheck_protocol::games::{self, Games};
use stepcheck_protocol::models::Models;

impl Marker<'_> {
    pub(super) fn formula(&self, answer: &str, model: &str) -> Marked {
        match self.exercise.scene.bench {
            Kind::Bdds => self.boolean_formula(answer, model),
            Kind::Games => self.game_formula(answer, model),
            _ => {
                stepcheck_models::compare(&self.request::<Models>()?, answer, model, self.deadline)
            }
        }
    }

    fn boolean_formula(&self, answer: &str, model: &str) -> Marked {
        let request = bdds::Request {
            source: answer.into(),
            other: model.into(),
            task: bdds::Task::Compare,
            ..Default::default()
        };
        let summary = self.analyse::<Bdds>(&request, Mark::Bdd)?.result.ok();
        let is_equivalent = summary.map(|summary| summary.finding == bdds::Finding::Equivalent);
        require(is_equivalent, Mark::NotEquivalent)
    }

    fn game_formula(&self, answer: &str, model: &str) -> Marked {
        let request = self.request::<Games>()?;
        let record = request.setup.record().map_err(|_| Mark::BadExercise)?;
        // This reads the answer on its own, so a stray bracket cannot rewrite the formula below.
        if let Some(case) = stepcheck_games::tell_apart(&record, answer, model, self.deadline)? {
            return Err(Mark::ToldApart(case));
        }
        let source = format!("AG (({answer}\n) <-> ({model}\n))");
        let report = self.analyse::<Games>(&games::Request { source, ..request }, Mark::Game)?;
        require(report.solution.holds, Mark::NotEquivalent)
    }
}
