//! Accepts or rejects certificates: that a program always ends, never does, or cannot fail.
//!
//! This crate says what counts as proof about a transition system. It turns a certificate into
//! [`Obligation`]s, which a solver must refute, and hands witnesses to the interpreter. It knows
//! nothing of how proofs are found, so a fault in a prover can only cost an answer.

mod divergence;
mod invariants;
mod limits;
mod obligation;
mod repetition;
mod replay;
mod safety;
mod termination;

pub use divergence::{Policy, RecurrentSet, check_closed, check_divergence, escape};
pub use invariants::check_invariants;
pub use obligation::{Obligation, Rejection, Rule, Script};
pub use repetition::{Repetition, find_repetition};
pub use replay::Replayed;
pub use safety::SafetyProof;
pub use termination::{
    Argument, LastStep, OpenLoops, Ranks, TerminationProof, check_argument, descends,
    fails_to_descend,
};
