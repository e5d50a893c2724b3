//! Finds invariants of a transition system, for proofs of termination and of safety alike.
//!
//! `vocabulary` gathers what the program compares. From that, `facts` and `guesses` fill in
//! templates, and `houdini` weakens them until every step keeps them. For safety, `samples` of real
//! runs guide the guesses, and `known` gathers what each search finds. Nothing here is trusted:
//! whatever is found goes to the checker.

mod facts;
mod guesses;
mod houdini;
mod known;
mod limits;
mod samples;
mod splits;
mod support;
mod vocabulary;

pub use facts::Level;
pub use houdini::{Goal, Houdini};
pub use known::Known;
pub use limits::{RELATED_FEATURES, SPLITS};
pub use splits::{splits, trends};
pub use support::support;
pub use vocabulary::{Vocabularies, Vocabulary, comparison, number, push_new, term_of};
