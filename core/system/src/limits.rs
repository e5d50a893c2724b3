//! Where the analyses of a program give up.

/// Loop heads, counted once for each chain of calls that leads to them.
pub const LOCATIONS: usize = 3_000;
/// At how many indices an invariant about a whole array is assumed.
pub const INSTANCES: usize = 24;
/// Calls in progress while a recursion is unwound.
pub const CALL_DEPTH: usize = 200;
/// The size of a value beyond which a concrete run stops.
pub const VALUE_BITS: u64 = 2_000;
/// Parts into which a guard is split to find those that mention no input.
pub const CONJUNCTS: usize = 64;
/// The size of an unbounded integer beyond which a symbolic run stops, by a rough reckoning.
pub const TERM_BITS: u64 = 20_000;
/// Scalars in memory that an abstraction keeps track of.
pub const CELLS: usize = 48;
/// Integers whose change the summary of a recursive function speaks of.
pub const SUMMARY_OUTPUTS: usize = 3;
/// Objects that one pointer may point to, beyond which pointers are not followed.
pub const TARGETS: usize = 200;
/// Passes over the program in which its pointers, or its slice, must settle.
pub const SWEEPS: usize = 100;
