//! Accepts or rejects claims that a program always ends, or never does.
//!
//! This crate says what a program *is*, as a transition [`System`] for each of its [`Views`], and
//! what counts as proof. It knows nothing of how proofs are found, so a fault in a prover can only cost an answer.

mod calls;
mod divergence;
mod files;
mod graph;
mod growth;
mod limits;
mod only_run;
mod outline;
mod pointers;
mod repetition;
mod replay;
mod run;
mod shape;
mod slice;
mod system;
mod termination;
mod unroll;
mod unwind;
mod views;
mod walk;
mod walker;

pub use calls::{CallGraph, all_instructions, is_unknown_writer};
pub use divergence::{Policy, RecurrentSet, check_closed, check_divergence, escape};
pub use graph::components;
pub use repetition::{Repetition, find_repetition};
pub use replay::Replayed;
pub use run::Run;
pub use system::{Cycle, Edge, Location, LocationId, Place, System, Variable};
pub use termination::{
    Argument, LastStep, Ledger, Ranks, TerminationProof, check_argument, check_invariants,
    descends, fails_to_descend,
};
pub use unroll::Unrolling;
pub use unwind::{Unwinding, Unwound, Visits};
pub use views::{View, Views};
pub use walk::{Fault, Frame, Point};
pub use walker::Walker;

use stepcheck_linear::{Decider, Effort, Outcome};
use stepcheck_solver::{Model, Term, Terms};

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
    effort: &Effort,
) -> Result<(), Rejection> {
    if conditions.contains(&Term::FALSE) {
        return Ok(());
    }
    match Decider::new(terms).check(conditions, effort) {
        Outcome::Unsat(_) => Ok(()),
        Outcome::Sat(model) => Err(Rejection::Counterexample(location, model)),
        Outcome::Unknown(_) => Err(Rejection::Undecided),
    }
}
