//! The limits of symbolic execution.

/// A write at an unknown offset updates each cell that it may hit, up to this many. Past that the
/// object becomes an array term.
pub const CELLS_PER_WRITE: u64 = 128;
/// How many elements of a copy, a fill or a word of input are followed, if its length has a known
/// bound, and if not.
pub const BOUNDED_BLOCK: u64 = 1 << 16;
pub const UNBOUNDED_BLOCK: u64 = 128;
/// The most scalars that an object may have for each to be a slot of its own.
pub const SLOTS_PER_OBJECT: usize = 16;
/// How deep into an offset's term its stride is looked for.
pub const STRIDE_DEPTH: u32 = 64;
