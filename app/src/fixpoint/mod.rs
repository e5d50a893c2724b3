//! The views of a fixpoint that the Games and Models benches share.

mod bdd;
mod equation;
mod input;
mod layout;
mod order;
mod tree;

pub use bdd::BddDrawing;
pub use equation::{
    Equations, IterationChart, caption, caption_naming, figures, iterate_name, reading,
};
pub use input::FormulaInput;
pub use order::OrderList;
pub use tree::FormulaTree;
