//! Finding which guesses are invariants (Houdini), and which of those a proof needs.

use super::candidates::Candidate;
use crate::limits;
use crate::oracle::Oracle;
use rustc_hash::FxHashSet;
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Outcome, Sort, Term};

pub struct Guess {
    pub candidate: Candidate,
    /// A variable that makes the solver assume it.
    pub switch: Term,
    /// Once no round can break it: the switches of the guesses that this rests on.
    reasons: Option<Vec<Term>>,
    /// Whether it has been checked since a guess was last dropped.
    is_settled: bool,
}

pub fn switches(guesses: &[Guess]) -> Vec<Term> {
    guesses.iter().map(|guess| guess.switch).collect()
}

/// The largest set of the candidates that a round cannot break if it starts with all of them true.
pub fn survivors(
    oracle: &mut Oracle,
    candidates: Vec<Candidate>,
    budget: &Budget,
) -> Result<Vec<Guess>, Stop> {
    let terms = oracle.terms.clone();
    let guess = |candidate: Candidate| {
        let switch = terms.var(Sort::Bool);
        oracle.solver.assert(terms.implies(switch, candidate.assumed));
        Guess { candidate, switch, reasons: None, is_settled: false }
    };
    let mut guesses: Vec<Guess> = candidates.into_iter().map(guess).collect();
    // The clauses are no one guess's expense.
    oracle.solver.encode(&terms, &[], budget)?;
    // One at a time each question is small, and one that is too hard costs only its own guess.
    let mut next = 0;
    while let Some(open) = next_to_check(&guesses, next) {
        let (switch, broken) = (guesses[open].switch, guesses[open].candidate.broken);
        let goals = [switches(&guesses), vec![broken]].concat();

        let outcome = oracle.solver.check(&terms, &goals, &budget.portion(limits::GUESS_WORK));
        budget.spend_conflicts(0)?;
        next = open;
        let mut dropped = FxHashSet::from_iter([switch]);
        match outcome {
            Outcome::Unsat(core) => {
                (guesses[open].reasons, guesses[open].is_settled) = (Some(core), true);
                continue;
            }
            Outcome::Sat(model) => {
                let mut values = model.evaluator(&terms);
                let open = guesses.iter().filter(|guess| guess.reasons.is_none());
                dropped.extend(
                    open.filter(|guess| values.holds(guess.candidate.broken))
                        .map(|guess| guess.switch),
                );
            }
            Outcome::Unknown(_) => {}
        }
        guesses.retain(|guess| !dropped.contains(&guess.switch));
        for guess in &mut guesses {
            guess.is_settled = false;
            guess.reasons.take_if(|reasons| reasons.iter().any(|reason| dropped.contains(reason)));
        }
    }
    Ok(guesses)
}

/// Reasons may be incomplete, so they only put off a check: in the end every guess is checked
/// under just the guesses that are left.
fn next_to_check(guesses: &[Guess], first: usize) -> Option<usize> {
    let mut order = (first..guesses.len()).chain(0..first.min(guesses.len()));
    let unchecked = order.clone().find(|&index| guesses[index].reasons.is_none());
    unchecked.or_else(|| order.find(|&index| !guesses[index].is_settled))
}

/// The switches of a few invariants that rule out `goal`, as those in `core` do, and that a round
/// cannot break. The more work there is, the fewer.
pub fn support(
    oracle: &mut Oracle,
    invariants: &[Guess],
    (goal, core): (Term, Vec<Term>),
    budget: &Budget,
) -> Vec<Term> {
    let (terms, mut needed, mut pending) = (oracle.terms.clone(), Vec::new(), vec![(goal, core)]);
    while let Some((bad, core)) = pending.pop() {
        // What is needed already comes first, so that the solver leans on it.
        let mut assumed = [&needed[..], &[bad]].concat();
        assumed.extend(core.iter().filter(|switch| !needed.contains(switch) && **switch != bad));
        let core = match oracle.solver.check(&terms, &assumed, budget) {
            Outcome::Unsat(mut smaller) => {
                smaller.reverse();
                oracle.solver.minimal_core(&terms, smaller, budget)
            }
            _ => core,
        };
        for guess in invariants.iter().filter(|guess| core.contains(&guess.switch)) {
            if !needed.contains(&guess.switch) {
                needed.push(guess.switch);
                pending.push((guess.candidate.broken, guess.reasons.clone().unwrap_or_default()));
            }
        }
    }
    needed
}
