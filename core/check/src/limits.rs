//! Where the checker gives up.

/// Rounds of a recurrent set that the interpreter must follow.
pub const REPLAYED_ROUNDS: usize = 48;
/// Up to this depth every call in progress is compared with each new one.
pub const CALLS_COMPARED: usize = 24;
