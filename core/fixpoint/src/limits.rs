//! The limits of formulas, and of the checker.

/// Brackets and operators inside one another, in a formula or an ISPL expression.
pub const NESTING: u32 = 100;
/// Operators and atoms in one formula.
pub const FORMULA_NODES: u32 = 100_000;
/// Nodes in all the sets that one checker, or one list of them, holds, at 12 bytes each.
pub const KEPT_NODES: usize = 24_000_000;
