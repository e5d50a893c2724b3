//! What we add to biodivine-lib-bdd: operations that can be stopped, views, and the BDDs bench.

mod bench;
mod guard;
pub mod limits;
mod meter;
mod product;
mod tables;
mod view;

pub use bench::BddsEngine;
pub use guard::{Connective, Guard, gather};
pub use view::{node_count, view};

use biodivine_lib_bdd::{Bdd, BddVariable};
use num_bigint::BigUint;

/// The members of a set that tests only some `bits` of the variables.
pub fn count(set: &Bdd, bits: usize) -> BigUint {
    // The library counts over all the variables, and each of the others doubles the count.
    set.exact_cardinality() >> (usize::from(set.num_vars()) - bits)
}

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
