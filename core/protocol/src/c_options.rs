//! The two choices that decide what a C program's integers mean.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

/// The widths of the integer and pointer types.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum DataModel {
    #[default]
    Lp64,
    Ilp32,
    /// An 8-bit `int`, so that a CNF fits on a screen.
    Toy8,
}

/// Whether `int`, `long` and `long long` are unbounded or wrap around.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum IntModel {
    Ideal,
    #[default]
    Machine,
}
