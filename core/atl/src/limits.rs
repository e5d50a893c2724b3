//! Every limit of this crate.

/// Brackets and operators inside one another, in a formula or an ISPL expression.
pub const NESTING: u32 = 100;
/// Operators and atoms in one formula.
pub const FORMULA_NODES: u32 = 100_000;
/// Pairs of nodes that one BDD operation may visit. Its tables then stay under about 1 GB.
pub const OPERATION_WORK: u64 = 60_000_000;
/// Nodes in the result of one BDD operation.
pub const BDD_NODES: usize = 8_000_000;
/// Nodes in all the sets that one checker holds, at 12 bytes each.
pub const KEPT_NODES: usize = 40_000_000;
