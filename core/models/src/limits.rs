//! The limits of models.

pub use stepcheck_bdd::limits::{BDD_NODES, STEPS, VIEW_NODES};
pub use stepcheck_fixpoint::limits::{KEPT_NODES, NESTING};

/// BDD variables of a model: two for each bit of a state, one for each bit of an action.
pub const MODEL_BITS: u32 = 3_000;
/// The width of any intermediate result of a model's arithmetic.
pub const ARITHMETIC_BITS: u32 = 120;
/// Nodes in all the bits of one such result.
pub const ARITHMETIC_NODES: usize = 1_000_000;
/// Tenses under one path quantifier.
pub const TABLEAU_BITS: usize = 64;
/// Nodes in one part of the transition relation, beyond which parts are kept apart.
pub const PART_NODES: usize = 50_000;
/// Nodes in the whole relation among the reachable states, beyond which it stays in parts.
pub const CONFINED_NODES: usize = 400_000;
/// A relation is cut down to some states only if that takes at most this many times their nodes.
pub const CONFINED_GROWTH: usize = 4;
/// Nodes in all the relations that are so cut down, and kept for the next formula.
pub const CUT_DOWN_NODES: usize = 2_000_000;
/// About the work, for each node of a relation, of hiding some actions in it.
pub const HIDING_WORK: u64 = 8;
/// The work that the best guess at a variable order does before any other is tried.
pub const HEAD_START: u64 = 400_000;
/// From then on it does this many times as much work as each of the others.
pub const LEADERS_SHARE: u64 = 8;
/// The work after which another order is given up.
pub const RIVAL_WORK: u64 = 20_000_000;
/// Layers of the search that are kept for a one-pass fixpoint.
pub const LAYERS: usize = 64;
/// States of a model that is drawn as a graph.
pub const GRAPH_STATES: usize = 48;
/// Moves, outcomes or states in a list.
pub const LISTED: usize = 24;
/// Steps of a witness or counterexample.
pub const TRACE_STEPS: usize = 200;
