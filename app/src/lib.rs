//! The Stepcheck page and its worker.
