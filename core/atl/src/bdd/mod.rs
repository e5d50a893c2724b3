//! What this crate adds to biodivine-lib-bdd: operations that can be stopped, and views.

mod apply;
mod count;
mod guard;
mod tables;
mod view;
mod workshop;

pub use apply::Connective;
pub use count::count;
pub use guard::{Guard, gather};
pub use view::{node_count, view};

use biodivine_lib_bdd::{Bdd, BddVariable};

/// Moves each variable up or down by a level that the BDD does not test, which keeps its shape.
/// This is how a set of states is said of the next state, and back.
pub fn shifted(set: Bdd, shift: impl Fn(BddVariable) -> isize) -> Bdd {
    let mut nodes = set.to_nodes();
    for node in nodes.iter_mut().skip(2) {
        node.var =
            BddVariable::from_index(node.var.to_index().wrapping_add_signed(shift(node.var)));
    }
    Bdd::from_nodes(&nodes).expect("a shift to the neighbouring level keeps the order")
}
