//! Bounded model checking of C.
//!
//! `unroll` executes all paths at once up to a bound, which gives each property a term that says
//! "it fails". `decide` asks the solver about those terms, and `finding` replays each failing run.
//! `prove` tries induction on what is left open, and `exhaust` deeper bounds. `stages` keeps a record
//! of the same unrolling, for the page and the exports, and `engine` chooses the bounds.

mod decide;
mod engine;
mod exhaust;
mod finding;
mod harness;
mod limits;
mod oracle;
mod properties;
mod prove;
mod soft;
mod stages;
mod task;
mod trace;
mod unroll;

pub use engine::BugsEngine;
