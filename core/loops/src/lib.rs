//! Test paths, divergence and termination proofs for C loops.
