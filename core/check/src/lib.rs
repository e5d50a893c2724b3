//! Accepts or rejects claims that a program always ends, or never does.
//!
//! This crate says what a program *is*, as a transition [`System`], and what counts as proof. It
//! knows nothing of how proofs are found, so a fault in a prover can only cost an answer.

mod blind;
mod calls;
mod divergence;
mod graph;
mod growth;
mod limits;
mod replay;
mod run;
mod system;
mod termination;
mod unroll;
mod unwind;
mod walk;

pub use blind::without_memory;
pub use calls::CallGraph;
pub use divergence::{Policy, RecurrentSet, check_closed, check_divergence, escape};
pub use graph::components;
pub use replay::{Repetition, Replayed, find_repetition};
pub use run::Run;
pub use system::{Edge, Location, LocationId, Place, System, Variable};
pub use termination::{
    Argument, LastStep, TerminationProof, check_argument, check_invariants, check_termination,
    fails_to_descend,
};
pub use unroll::Unrolling;
pub use unwind::{Unwinding, Unwound};
pub use walk::{Fault, Frame, Point, Walker};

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
    match Decider::new(terms).check(conditions, effort) {
        Outcome::Unsat(_) => Ok(()),
        Outcome::Sat(model) => Err(Rejection::Counterexample(location, model)),
        Outcome::Unknown(_) => Err(Rejection::Undecided),
    }
}
