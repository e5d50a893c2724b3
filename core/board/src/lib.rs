//! The rules of m,n,k games and of Go, on boards of up to 19x19; life-and-death problems; and SGF.

mod bits;
mod chains;
pub mod enclosure;
mod grid;
mod problem;
mod rules;
mod setup;
pub mod sgf;
mod state;
mod symmetry;

pub use bits::{Bits, Points};
pub use chains::{ChainStep, Chains};
pub use grid::{Grid, MAX_POINTS, MAX_SIDE, Point, Window};
pub use problem::{Branch, Variations};
pub use rules::{Goal, Illegal, Outcome, Rules};
pub use setup::{Game, Record, Setup, SetupError};
pub use state::{Move, Side, State};
pub use symmetry::{Symmetry, Transform};
