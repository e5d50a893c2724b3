//! Facts about C programs.
