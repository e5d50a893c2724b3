//! Solvers for m,n,k games and Go.
//!
//! The explicit engine and the symbolic one each offer the ATL checker an [`arena::Arena`], and
//! share nothing else: the first plays moves by the rules, the second has them as a relation.
//! Games too large for either go to a proof search.

mod arena;
mod atoms;
mod count;
mod engine;
mod explicit;
mod inspect;
mod limits;
mod opening;
mod plan;
mod run;
mod search;
mod strategy;
mod study;
mod symbolic;
mod variations;

pub use engine::GamesEngine;
pub use symbolic::legal_boards;
pub use variations::tell_apart;
