//! The views of a fixpoint that the Games and Models benches share.
