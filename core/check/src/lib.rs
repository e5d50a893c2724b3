//! Accepts or rejects claims that a program always ends, or never does.
//!
//! This crate says what counts as proof about a transition system. It knows nothing of how proofs
//! are found, so a fault in a prover can only cost an answer.

mod divergence;
mod limits;
mod repetition;
mod replay;
mod termination;

pub use divergence::{Policy, RecurrentSet, check_closed, check_divergence, escape};
pub use repetition::{Repetition, find_repetition};
pub use replay::Replayed;
pub use termination::{
    Argument, LastStep, Ledger, Ranks, TerminationProof, check_argument, check_invariants,
    descends, fails_to_descend,
};

use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::Budget;
use stepcheck_solver::{Model, Term, Terms};
use stepcheck_system::LocationId;

/// Why a certificate was not accepted.
#[derive(Debug)]
pub enum Rejection {
    /// A step from this location, with these values, breaks the claim.
    Counterexample(LocationId, Model),
    /// The solvers could not tell.
    Undecided,
    /// The certificate does not fit the program, or the interpreter does not follow it.
    Mismatch,
}

/// Accepts that `conditions` cannot all hold on a step from `location`.
fn refute(
    terms: &Terms,
    location: LocationId,
    conditions: &[Term],
    budget: &Budget,
) -> Result<(), Rejection> {
    if conditions.contains(&Term::FALSE) {
        return Ok(());
    }
    match Decider::new(terms).check(conditions, budget) {
        Outcome::Unsat(_) => Ok(()),
        Outcome::Sat(model) => Err(Rejection::Counterexample(location, model)),
        Outcome::Unknown(_) => Err(Rejection::Undecided),
    }
}
