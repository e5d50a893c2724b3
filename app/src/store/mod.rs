//! What the browser keeps for the user.
//!
//! Nothing replaces a user's text without keeping it. A page changes stored text in place only if
//! it wrote that text itself, and the change is no more than typing: see [`replaces`]. Any other
//! change leaves the old text behind, as a draft of its own or as an earlier answer.

mod replace;
mod shelf;

pub use replace::{announce_replacement, replaces};
pub use shelf::{NotSaved, Shelf, use_storage};
