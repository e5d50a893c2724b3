//! Smart Game Format: records of games of Go, problems, and collections of either.

mod comments;
mod read;
mod solution;
mod syntax;
mod write;

pub use read::Collection;
pub use syntax::{charset, count_values};
pub use write::write;

use crate::{Setup, SetupError};

/// The first game or problem of a file.
pub fn read(text: &str) -> Result<Setup, SetupError> {
    Collection::parse(text)?.open(0)
}
