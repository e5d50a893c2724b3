//! The world outside a program. A proof allows it anything, and a witness says what it needs of it.

use serde::{Deserialize, Serialize};

/// Something that neither the program nor its standard input decides.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "snake_case")]
pub enum World {
    Rand,
    /// The result of a function with no body.
    Function,
    /// Whether a file exists, and what it holds.
    File,
    Time,
    Clock,
    TimeZone,
    /// The length of a variable of the environment, plus one; 0 if it is not set.
    Environment,
    System,
    Locale,
    /// Whether standard input can seek.
    Seeking,
    /// Whether equal string literals share an address.
    Literals,
    Addresses,
    /// The last bits of what a function such as `sin` gives.
    Rounding,
    /// How long an array is that the first function is given.
    Caller,
    /// Whether a file cannot be opened for writing.
    Unwritable,
}

/// One choice of the world's that a run depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    pub world: World,
    /// Of the function or the parameter, if it is about one. For a file, what it holds.
    pub name: String,
    /// What was chosen the first time.
    pub value: String,
    /// Whether the run asked more than once.
    pub is_repeated: bool,
}

/// What makes a witness out of the ordinary, the mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Exception {
    /// It needs nothing unusual of the input, but it has conditions.
    World,
    /// For Bugs, a line or a word of more than [`super::ORDINARY_LINE`] bytes.
    LongLine,
    ExtremeValue,
    /// For Bugs, of a read whose result the program ignores.
    FailedRead,
}
