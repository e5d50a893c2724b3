//! Exact integer arithmetic under varisat's Boolean search.
//!
//! [`Search`] decides the solver's terms, bit-vectors included, by reading them as integers.
//! [`Decider`] falls back on bit-blasting where that leaves a question open.
//! [`find_coefficients`] solves the linear programs from which ranking functions come.

mod algebra;
mod clauses;
mod decider;
mod farkas;
mod formula;
mod integer;
mod limits;
mod lower;
mod nonlinear;
mod operations;
mod presolve;
mod rational;
mod reads;
mod search;
mod simplex;
mod sum;

pub use decider::Decider;
pub use farkas::{Polyhedron, Requirement, find_coefficients};
pub use rational::Rational;
pub use search::{Outcome, Search};
pub use sum::{Sum, Var};
