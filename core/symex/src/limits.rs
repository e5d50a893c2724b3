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

/// Past any of these an execution is too big, well before it takes 2 GB.
pub const TERMS: usize = 3_000_000;
pub const OBJECTS: usize = 500_000;
pub const STEPS: u64 = 50_000_000;
pub const CALL_DEPTH: usize = 5_000;
/// How many states may wait to be joined, and how much they may hold.
pub const WAITING_PATHS: usize = 40_000;
pub const WAITING_BYTES: u64 = 600_000_000;
/// An instruction costs one unit of work, and a new term this many. They are paid for in lumps.
pub const UNITS_PER_TERM: u64 = 3;
pub const UNITS_PER_PAYMENT: u64 = 256;
/// How many more rounds and recursive calls than the user's the library gets, not counting those that must happen.
pub const LIBRARY_ROUNDS: u32 = 128;
pub const LIBRARY_CALLS: u32 = 8;
/// It gets them until the user's call, or the whole execution, has made this many terms.
pub const LIBRARY_CALL_TERMS: usize = 30_000;
pub const LIBRARY_TERMS: usize = 300_000;
