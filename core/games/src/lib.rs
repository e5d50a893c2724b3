//! Solvers for m,n,k games and small-board Go.
