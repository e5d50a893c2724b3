//! The search for a proof either way, under one integer model.
//!
//! Tactics for termination and for divergence take turns, cheapest first, each with an allowance of
//! work. Those that ran out of it are tried again with more. Whatever one finds goes to the checker.

mod ending;
mod finding;
mod fuzz;
mod guesses;
mod hunt;
mod lasso;
mod opinions;
mod overshoot;
mod prover;
mod ranking;
mod recurrence;
mod regions;
mod samples;
mod schedule;
mod stem;
mod subject;
mod synthesis;

pub use ending::{Attempt, Certified, Scope};
pub use finding::Finding;
pub use fuzz::on_a_letter;
pub use opinions::opinions;
pub use prover::Prover;
pub use recurrence::{Recurrence, carry_through};
pub use samples::{Recipe, Sampler, scalars};
pub use stem::reach;
pub use stepcheck_invariants::Level;
pub use subject::Subject;
