//! Where the arithmetic gives up.

/// Work on one conjunction of linear constraints.
pub const UNITS_PER_CONJUNCTION: u64 = 60_000;
/// Nested case splits in branch and bound.
pub const BRANCH_DEPTH: usize = 24;
/// A range up to this wide is split in preference to a variable.
pub const NARROW_RANGE: i64 = 16;
/// A value that can wrap round in at most this many ways gets a case for each.
pub const WRAP_CASES: i64 = 4;
/// Constants among which one value may choose, beyond which only its range is known.
pub const TABLE_ENTRIES: u32 = 100;
/// Rounds of lemmas about products and bit operations in one query.
pub const REFINEMENTS: usize = 24;
/// Monomials in a product that is multiplied out.
pub const MONOMIALS: usize = 400;
/// Factors in one monomial.
pub const DEGREE: usize = 8;
/// The size of a number beyond which it is not followed.
pub const NUMBER_BITS: u64 = 512;
/// Corners and rays learnt before coefficients are guessed again.
pub const CUTS_PER_ROUND: usize = 6;
/// Ends of runs of ones in a mask that is applied exactly.
pub const MASK_EDGES: usize = 6;
/// Reads of one array that are told apart by their indices.
pub const READS_PER_ARRAY: usize = 24;
/// Stores and choices looked through to read an array.
pub const ARRAY_NODES: usize = 400;
/// Operations whose operands are fixed, one after another, in search of a true solution.
pub const PINS: usize = 12;
/// Work on a query before bit-blasting is tried instead.
pub const UNITS_BEFORE_BITS: u64 = 100_000;
/// Work on a query before arithmetic is tried instead, if bit-blasting goes first.
pub const UNITS_BEFORE_ARITHMETIC: u64 = 60_000;
/// The most products that a polynomial may have, the most factors to each, and how far into a term
/// one is looked for.
pub const POLYNOMIAL_PRODUCTS: usize = 40;
pub const POLYNOMIAL_DEGREE: usize = 4;
pub const POLYNOMIAL_DEPTH: u32 = 24;
