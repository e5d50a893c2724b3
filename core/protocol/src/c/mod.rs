//! Facts about C programs, shared by the interpreter and both analyses.

mod checks;
mod facts;
mod witness;

pub use checks::{Check, CheckKind, Checks};
pub use facts::{Error, Fault, Feature, Limit, Notice};
pub use witness::{Cell, Choices, Site, Witness};

use serde::{Deserialize, Serialize};

/// A file that `#include "name"` can find.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub name: String,
    pub text: String,
}
