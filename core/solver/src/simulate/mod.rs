//! Answering a question by running its circuit, on 256 inputs at a time.
//!
//! A few samples are tried before any clause is made. Otherwise varisat goes first. If it is slow
//! and the inputs are few, trying all of them gets turns in proportion to its conflicts.

mod exhaust;
pub mod sample;

pub use exhaust::Exhaustion;
