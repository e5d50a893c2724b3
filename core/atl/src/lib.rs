//! Symbolic ATL model checking, ISPL, and views of BDDs.
