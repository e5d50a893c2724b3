//! Formulas of ATL, CTL, LTL and knowledge, and their fixpoints over any [`checker::Game`].
//!
//! Nothing here knows how a set of states is stored. Games and Models each bring their own.

pub mod checker;
pub mod formula;
pub mod limits;
pub mod variations;
