//! The part of a request that every C bench has.

use crate::{DataModel, Encoding};
use serde::{Deserialize, Serialize};

/// An input further than this from zero counts as extreme. Its square still fits an `int`.
pub const ORDINARY_INPUT: i128 = 30_000;
/// A line or a word of input with more bytes than this counts as overlong.
pub const ORDINARY_LINE: usize = 60;

/// A C program, with all that decides what its text means. The benches hand it to each other.
///
/// Requests flatten it, so in a link its fields stand beside the bench's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Program {
    pub source: String,
    pub data_model: DataModel,
    pub headers: Vec<Header>,
    /// The function to start in. By default `main`, else the last that no other calls.
    pub entry: Option<String>,
    /// Decides the bytes of literals, and of the program's input and output. UTF-8 is not written
    /// out, as that would change the fingerprints of exercises that do not name an encoding.
    #[serde(skip_serializing_if = "Encoding::is_utf8")]
    pub encoding: Encoding,
}

/// A file that `#include "name"` can find.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub name: String,
    pub text: String,
}

impl Program {
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }
}
