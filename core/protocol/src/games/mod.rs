//! Board games.
