//! Infinite loops.
