//! Says what a program *is*, for the provers and for the checker: a transition [`System`] for each
//! of its [`Views`].
//!
//! A view is the program's slice, or an abstraction of it over integers alone. Both rest on the
//! points-to analysis, and the abstraction on the shape analysis too. Nothing checks this crate's
//! work afterwards, so every proof trusts it.

mod abstraction;
mod calls;
mod concrete;
mod depth;
mod files;
mod graph;
mod growth;
mod limits;
mod only_run;
mod pointers;
mod run;
mod shape;
mod slice;
mod summary;
mod transition;
mod unroll;
mod unwind;
mod views;
mod walk;
mod walker;

pub use calls::CallGraph;
pub use graph::components;
pub use run::Run;
pub use transition::{
    Cycle, Edge, Location, LocationId, Place, Premise, System, Variable, index_name,
    name_by_pointer, operands, show, show_claim,
};
pub use transition::{element_size, index_of, instantiate, read_indices};
pub use unroll::Unrolling;
pub use unwind::{Unwinding, Visits};
pub use views::{View, Views};
pub use walk::{CutPoints, Fault};
pub use walker::Walker;
