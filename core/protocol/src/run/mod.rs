//! Runs of a C program.
