//! One sentence for each step of the search.

use super::super::clauses::quoted;
use super::View;
use stepcheck_protocol::sat::{Choice, Method, Step};
use stepcheck_words::say;

impl View<'_> {
    pub fn caption(&self) -> String {
        let (words, moment) = (self.words, self.moment);
        let (problem, level) = (moment.problem(), moment.trail.level());
        let method = moment.stepped.search.settings.method;
        let literal =
            moment.current_literal().map(|literal| problem.show(literal)).unwrap_or_default();
        let name = moment.current_clause().map(|clause| clause.to_string()).unwrap_or_default();
        let say = |id: &str| {
            say!(
                words,
                id,
                literal = &literal,
                name = &name,
                level = level,
                method = method.to_string()
            )
        };
        match moment.step() {
            Step::Start if moment.stepped.search.settings.watched_literals => {
                say("sat-step-start-watched")
            }
            Step::Start => say("sat-step-start"),
            Step::Decide { choice: Choice::Listed, .. } => say("sat-step-listed"),
            Step::Decide { choice: Choice::First, .. } => say("sat-step-decide"),
            Step::Decide { choice: Choice::MostActive(_), .. } => say("sat-step-active"),
            &Step::Propagate { clause, .. } if moment.clause(clause).len() == 1 => {
                say("sat-step-single")
            }
            Step::Propagate { .. } => say("sat-step-propagate"),
            &Step::Watch { from, to, .. } => {
                say!(
                    words,
                    "sat-step-watch",
                    name = &name,
                    from = problem.show(from),
                    to = problem.show(to)
                )
            }
            Step::Conflict { .. } if method == Method::Dpll || level == 0 => {
                say("sat-step-conflict")
            }
            &Step::Conflict { clause } => {
                say!(
                    words,
                    "sat-step-analyse",
                    name = &name,
                    level = level,
                    count = moment.of_this_level(moment.clause(clause)).len()
                )
            }
            Step::Resolve { .. } => {
                let left = moment
                    .analysis
                    .iter()
                    .flat_map(|analysis| moment.of_this_level(&analysis.clause));
                let left = Vec::from_iter(left);
                let uip = left.first().map(|&last| problem.show(!last)).unwrap_or_default();
                say!(
                    words,
                    "sat-step-resolve",
                    literal = &literal,
                    name = &name,
                    level = level,
                    count = left.len(),
                    uip = uip
                )
            }
            &Step::Learn { clause } => {
                say!(
                    words,
                    "sat-step-learn",
                    name = &name,
                    clause = quoted(problem, moment.clause(clause))
                )
            }
            Step::Bump { .. } => say("sat-step-bump"),
            Step::Backjump { .. }
                if moment.current_clause().is_some_and(|id| moment.clause(id).len() == 1) =>
            {
                say("sat-step-backjump-single")
            }
            Step::Backjump { .. } => say("sat-step-backjump"),
            Step::Flip { .. } => say("sat-step-flip"),
            Step::Restart => say("sat-step-restart"),
            Step::Satisfied => say("sat-step-satisfied"),
            Step::Refuted => say("sat-step-refuted"),
            Step::GaveUp => say("sat-step-gave-up"),
        }
    }
}
