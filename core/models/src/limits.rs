//! Every limit of this crate.

/// Brackets and operators inside one another, in a formula or an ISPL expression.
pub const NESTING: u32 = 100;
/// Operators and atoms in one formula.
pub const FORMULA_NODES: u32 = 100_000;
/// Pairs of nodes visited between two looks at the clock.
pub const WORK_BETWEEN_CHECKS: u32 = 1 << 14;
/// Nodes that are copied in the time that it takes to visit one pair.
pub const COPIES_PER_PAIR: usize = 16;
/// Pairs of nodes that take about as long as one unit of a `Budget`.
pub const WORK_PER_UNIT: u32 = 8;
/// Pairs of nodes that one relational product may visit.
pub const PRODUCT_WORK: u64 = 60_000_000;
/// The same for an operation of the library, which remembers every pair and so takes more memory.
pub const LIBRARY_WORK: u64 = 28_000_000;
/// Nodes in the result of one BDD operation.
pub const BDD_NODES: usize = 8_000_000;
/// Entries in an operation's cache of results, beyond which it does not grow.
pub const CACHE_SLOTS: usize = 1 << 22;
/// Nodes in all the sets that one checker, or one list of them, holds, at 12 bytes each.
pub const KEPT_NODES: usize = 24_000_000;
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
/// Nodes of a BDD that are drawn at once.
pub const VIEW_NODES: usize = 48;
/// Steps sent to a listener, after which only the last of each sub-formula is.
pub const STEPS: u32 = 1_000;
/// Moves, outcomes or states in a list.
pub const LISTED: usize = 24;
/// Steps of a witness or counterexample.
pub const TRACE_STEPS: usize = 200;
/// Variables of a formula on the BDDs bench.
pub const BOOLEAN_VARIABLES: u32 = 200;
/// Variables of a decision tree that is reduced step by step.
pub const TREE_VARIABLES: usize = 5;
/// Variables of a truth table.
pub const TABLE_VARIABLES: usize = 6;
/// Nodes in each operand of an Apply that is shown step by step.
pub const APPLY_NODES: usize = 16;
/// Nodes of a BDD that is exported.
pub const EXPORT_NODES: usize = 100_000;
