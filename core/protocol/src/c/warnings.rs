//! The classic slips that are legal C.

use crate::Fact;
use serde::{Deserialize, Serialize};

/// Code that compiles, but hardly means what its writer meant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Warning {
    AssignmentAsCondition { target: String },
    StringsCompared { operator: String },
    CharacterComparedWithString,
    StraySemicolon { keyword: String },
    MissingBreak { label: String, next: String },
    CharacterAfterNumber,
    IntegerDivision { code: String },
    LostChange { name: String, function: String },
    MisspeltLabel { name: String, meant: String },
    MisspeltCall { name: String, meant: String },
}

impl Fact for Warning {
    const TOPIC: &'static str = "c-warning";
}
