//! The search for a proof either way, under one integer model.
//!
//! Tactics for termination and for divergence take turns, cheapest first, each with an allowance of
//! work. Those that ran out of it are tried again with more. Whatever one finds goes to the checker.

mod closure;
mod ending;
mod facts;
mod fuzz;
mod guesses;
mod hunt;
mod lasso;
mod prover;
mod ranking;
mod recurrence;
mod regions;
mod samples;
mod schedule;
mod stem;
mod synthesis;
mod vocabulary;

pub use ending::{Attempt, Certified, Scope};
pub use facts::Level;
pub use prover::Prover;
pub use recurrence::{Recurrence, carry_through};
pub use samples::{Recipe, Sampler, scalars};
pub use stem::reach;

use std::rc::Rc;
use stepcheck_check::Repetition;
use stepcheck_protocol::c::Witness;
use stepcheck_system::{System, Visits, Walker};
use vocabulary::Vocabularies;

/// One view of a program, under one integer model.
pub struct Subject {
    /// What the checker is given.
    pub whole: System,
    /// What the provers work on: only the variables that steer the run.
    pub system: System,
    pub vocabularies: Vocabularies,
}

impl Subject {
    pub fn new(whole: System) -> Self {
        let system = whole.sliced();
        Self { vocabularies: Vocabularies::new(&system), whole, system }
    }

    /// For claims of the user's, which may speak of any variable.
    pub fn unsliced(system: System) -> Self {
        Self { vocabularies: Vocabularies::new(&system), whole: system.clone(), system }
    }
}

/// What the checker has accepted.
pub enum Finding {
    /// Between them the proofs cover every loop.
    Ranked(Vec<Certified>),
    Unwound(Visits),
    Recurs(Rc<Subject>, Box<Recurrence>),
    Repeats(Rc<Walker>, Witness, Repetition),
}
