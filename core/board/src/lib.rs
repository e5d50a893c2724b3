//! The rules of m,n,k games and of Go, on boards of up to 9x9.
//!
//! A set of points is an integer with a bit for each. The engines use `u32` where a board fits,
//! which is faster, and everything else uses `u128`.

mod chains;
mod grid;
mod rules;
mod setup;
pub mod sgf;
mod state;
mod symmetry;

pub use chains::{ChainStep, Chains};
pub use grid::{Bits, Grid, MAX_POINTS, MAX_SIDE, Point};
pub use rules::{Goal, Illegal, Outcome, Rules};
pub use setup::{Game, Record, Setup, SetupError};
pub use state::{Move, Side, State};
pub use symmetry::{Symmetry, Transform};
