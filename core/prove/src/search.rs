//! `auto`: every method in turn, the quick ones first.
//!
//! Each suggests invariants. The shared search keeps those that are inductive together with all that
//! is known, so one method builds on another. After each gain, induction is tried with them.

use crate::certificate::is_inductive;
use crate::subject::{Evidence, Outcome, Subject, obstacle};
use crate::{bounded, claims, data, limits, predicates, runs};
use stepcheck_check::SafetyProof;
use stepcheck_invariants::{Known, Level};
use stepcheck_protocol::Budget;
use stepcheck_protocol::proofs::{Domain, Method, Obstacle};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tactic {
    ShortRuns,
    LongRuns,
    /// The user's invariants, or none.
    Claims,
    Intervals,
    Templates(Level),
    Predicates,
    Unwind(u32),
    Induction(u32),
}

use Tactic::*;

/// Each with its work.
const TACTICS: [(Tactic, u64); 20] = [
    (ShortRuns, 0),
    (Claims, 300_000),
    (Intervals, 30_000),
    (Unwind(1), 30_000),
    (Predicates, 25_000),
    (Templates(Level::Fitted), 400_000),
    (Templates(Level::Relations), 200_000),
    (LongRuns, 0),
    (Unwind(4), 100_000),
    (Induction(1), 100_000),
    (Templates(Level::Tables), 1_500_000),
    (Templates(Level::Guesses), 1_500_000),
    (Templates(Level::Cases), 1_000_000),
    (Templates(Level::Asserted), 400_000),
    (Induction(2), 200_000),
    (Unwind(16), 400_000),
    (Predicates, 1_500_000),
    (Templates(Level::Products), 600_000),
    (Induction(4), 400_000),
    (Unwind(300), 1_500_000),
];

#[derive(Default)]
pub struct Search {
    /// How many tactics have been tried.
    pub progress: usize,
    /// The tactic that proved the assertions on ideal integers, after which only an overflow can
    /// break them. That tactic is the likeliest to work again, though machine integers cost more.
    /// Other proofs, and failures, are either quick to find or out of reach, so they get less work.
    pub favourite: Option<usize>,
    /// What is reported if no tactic settles the question.
    pub fallback: Option<Evidence>,
    known: Option<Known>,
    obstacle: Option<Obstacle>,
}

impl Search {
    pub fn finish(&mut self, subject: &Subject, budget: &Budget) -> Outcome {
        loop {
            if let Some(outcome) = self.advance(subject, budget) {
                return outcome;
            }
        }
    }

    /// Tries one tactic. `None` if there are more to try.
    pub fn advance(&mut self, subject: &Subject, budget: &Budget) -> Option<Outcome> {
        let next = TACTICS.get(self.progress).filter(|_| budget.left() > 0);
        let Some(&(tactic, work)) = next.filter(|_| !budget.deadline().passed()) else {
            let usual = self.obstacle.unwrap_or(Obstacle::NothingFound);
            return Some(self.fallback.take().ok_or(if budget.deadline().passed() {
                Obstacle::OutOfTime
            } else {
                usual
            }));
        };
        let share = budget.portion(match self.favourite {
            Some(favourite) if favourite == self.progress => limits::FAVOURITE_WORK.min(8 * work),
            Some(_) => limits::BRIEF_WORK.min(work),
            None => work,
        });
        self.progress += 1;
        let outcome = self.apply(tactic, subject, &share);
        if let Err(cause @ Obstacle::NotModelled) = outcome {
            self.obstacle = Some(cause);
        }
        outcome.ok().map(Ok)
    }

    fn apply(&mut self, tactic: Tactic, subject: &Subject, budget: &Budget) -> Outcome {
        match tactic {
            ShortRuns | LongRuns => {
                let (count, fuel) =
                    if tactic == ShortRuns { limits::SHORT_RUNS } else { limits::LONG_RUNS };
                return runs::find_failure(subject, count, fuel, budget.deadline())
                    .ok_or(Obstacle::NothingFound);
            }
            Unwind(bound) => return bounded::unwind(subject, bound, budget),
            _ => {}
        }
        let system = subject.system(budget)?;
        let known = self.known.get_or_insert_with(|| Known::nothing(system));
        // What a method suggests is worth checking even if finding it took all its work.
        let mut adopt =
            |facts| known.try_facts(system, facts, &budget.afresh(limits::SUPPORT_WORK));
        let (method, has_grown) = match tactic {
            Induction(k) => return conclude(subject, known, Method::Induction, k, budget),
            Templates(level) => (Method::Auto, known.try_templates(system, level, budget)),
            Intervals => {
                let mut analysis =
                    data::Analysis::new(subject.automaton()?, Domain::Intervals, false);
                analysis.solve(true, budget)?;
                (Method::Data, adopt(analysis.invariants(system)))
            }
            Predicates => {
                let claimed = |kind, span| subject.claims(kind, span);
                let facts = predicates::suggest_invariants(system, &claimed, budget);
                (Method::Predicates, adopt(facts.ok_or(Obstacle::NothingFound)?))
            }
            // They are only hints here, and may not be a proof by themselves.
            _ => (Method::Auto, adopt(claims::at_locations(system))),
        };
        let method = match has_grown.map_err(obstacle)? {
            true => method,
            false if tactic == Claims => Method::Induction,
            false => return Err(Obstacle::NothingFound),
        };
        conclude(subject, known, method, 0, &budget.afresh(limits::LESSON_WORK))
    }
}

/// Tries k-induction with all that is known.
fn conclude(subject: &Subject, known: &Known, method: Method, k: u32, budget: &Budget) -> Outcome {
    let (proof, system) =
        (SafetyProof { invariants: known.invariants.clone(), k }, subject.system(budget)?);
    match is_inductive(system, &proof, &|fault| subject.is_claimed(fault), budget) {
        Some(true) => subject.prove(method, proof.invariants, k, budget),
        _ => Err(Obstacle::NothingFound),
    }
}
