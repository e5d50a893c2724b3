//! Bounded model checking of C.
//!
//! `unroll` executes all paths at once up to a bound, which gives each property a term that says
//! "it fails". `decide` asks the solver about those terms, and `finding` makes each failing run small.
//! `guided` looks for failures too deep for that, by running the program. `replay` confirms either
//! kind, and `ranking` puts them in order. `prove` tries induction on what is left open, and `exhaust`
//! deeper bounds. `stages` keeps a record of the same unrolling, for the page and the exports, and
//! `engine` chooses the bounds.

mod decide;
mod engine;
mod exhaust;
mod finding;
mod goal;
mod guided;
mod harness;
mod limits;
mod oracle;
mod properties;
mod prove;
mod ranking;
mod replay;
mod soft;
mod stages;
mod task;
mod trace;
mod unroll;
mod vacuity;

pub use engine::BugsEngine;
