//! Bounded model checking of C.
