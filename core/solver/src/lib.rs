//! Hash-consed terms, and a solver that turns them into clauses for varisat.
//!
//! Build terms with [`Terms`], look inside them with [`Terms::node`], compute their values with an
//! [`Evaluator`], and ask a [`Solver`] for values that make them true. A term goes through `blast`
//! to the gates of `circuit`, through `cnf` to clauses, and through `search` to varisat. `narrow`
//! makes a question smaller first, and `sample` may answer it from the gates alone.

mod blast;
mod build;
mod circuit;
mod cnf;
mod cone;
mod evaluate;
mod facts;
mod float;
mod fold;
mod limits;
mod narrow;
mod rewrite;
mod sample;
mod search;
mod show;
mod smtlib;
mod solver;
mod term;
mod terms;
mod words;

pub use cnf::Clauses;
pub use evaluate::{Evaluator, Model};
pub use facts::Facts;
pub use fold::{Value, mask, to_signed};
pub use search::solve_clauses;
pub use solver::{Outcome, Solver};
pub use term::{FloatOp, MAX_WIDTH, Node, Op, Scalar, Sort, Term};
pub use terms::Terms;
pub use varisat::Lit;
