//! Proves that a program's assertions hold on every run, or finds a run that fails one.
//!
//! Five textbook methods work on the program's `automaton`, and record their steps for the page:
//! `merging`, `data` (abstract interpretation), `predicates`, `induction`, and `hoare`, which checks
//! the user's own invariants. `search` combines them with the shared search for invariants.
//! None of them is trusted: `certificate` hands each proof to the checker, and `failure` hands each
//! failing run to the interpreter.

mod automaton;
mod bounded;
mod certificate;
mod claims;
mod data;
mod engine;
mod failure;
mod hoare;
mod induction;
mod limits;
mod merging;
mod predicates;
mod runs;
mod search;
mod small;
mod subject;

pub use certificate::{certify, describe, is_inductive};
pub use engine::ProofsEngine;
pub use predicates::suggest_invariants;
