//! The Models analysis: symbolic model checking of ATL, CTL, LTL and knowledge.
//!
//! It reads a model (`ispl`), encodes it as BDDs (`symbolic`), and checks its formulas and explains
//! the verdicts (`engine`).

mod engine;
mod ispl;
mod limits;
mod symbolic;

pub use engine::{ModelsEngine, compare};
