//! The BDDs bench.
