//! Certificates that are right, and others that are nearly right.

mod safety;
mod termination;
