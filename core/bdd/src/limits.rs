//! The limits of BDD operations, and of what is shown of them.

pub use stepcheck_fixpoint::limits::KEPT_NODES;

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
/// Nodes of a BDD that are drawn at once.
pub const VIEW_NODES: usize = 48;
/// Steps sent to a listener, after which only the last of each sub-formula is.
pub const STEPS: u32 = 1_000;
/// Variables of a decision tree that is reduced step by step.
pub const TREE_VARIABLES: usize = 5;
/// Variables of a truth table.
pub const TABLE_VARIABLES: usize = 6;
/// Nodes in each operand of an Apply that is shown step by step.
pub const APPLY_NODES: usize = 16;
/// Nodes of a BDD that is exported.
pub const EXPORT_NODES: usize = 100_000;
