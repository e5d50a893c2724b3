//! What the Games, Models and BDDs benches share: formulas, iterations and views of BDDs.

mod formula;
mod iteration;
mod reading;
mod view;

pub use formula::{
    Atom, Comparison, Formula, FormulaError, Knowledge, Names, Node, NodeId, Operator, Quantifier,
    Tense,
};
pub use iteration::{Equation, Iteration, Stop};
pub use reading::Reading;
pub use view::{BddNodeId, BddView, Branches, Label, ViewNode};
