//! Symbolic model checking of ATL, CTL, LTL and knowledge, on biodivine-lib-bdd.
//!
//! [`formula`], [`checker`], [`variations`] and [`bdd`] serve any game. The rest is the Models
//! analysis, which reads ISPL (`ispl`), encodes it (`symbolic`) and explains its verdicts (`models`), and the BDDs
//! analysis (`bdds`).

pub mod bdd;
mod bdds;
pub mod checker;
pub mod formula;
mod ispl;
mod limits;
mod models;
mod symbolic;
pub mod variations;

pub use bdds::BddsEngine;
pub use models::{ModelsEngine, compare};
