//! Hash-consed terms, and a solver that turns them into clauses for varisat.
//!
//! Build terms with [`Terms`], look inside them with [`Terms::node`], and compute their values
//! with an [`Evaluator`].

mod build;
mod evaluate;
mod facts;
mod fold;
mod rewrite;
mod show;
mod term;
mod terms;

pub use evaluate::{Evaluator, Model};
pub use facts::Facts;
pub use fold::{Value, mask, to_signed};
pub use term::{FloatOp, MAX_WIDTH, Node, Op, Scalar, Sort, Term};
pub use terms::Terms;
