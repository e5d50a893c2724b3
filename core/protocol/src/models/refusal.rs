//! Why a text is not an ISPL model.

use crate::fixpoint::FormulaError;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Refusal {
    Empty,
    StrayCharacter { found: String },
    Expected { expected: String, found: String },
    ExpectedAtEnd { expected: String },
    ExpectedName { found: String },
    ExpectedValue { found: String },
    MissingSemicolon,
    MissingEnd { section: String },
    Misspelt { found: String, meant: String },
    ArrowIsComment,
    TextAfterEnd { found: String },
    NumberTooLarge,
    TooDeep { limit: u32 },
    Duplicate { name: String },
    EmptyRange,
    TooManyBits { limit: u32 },
    ArithmeticTooWide { limit: u32 },
    UnknownAgent { name: String, known: Vec<String> },
    UnknownVariable { name: String, known: Vec<String> },
    UnknownValue { name: String, variable: String, known: Vec<String> },
    NotObservable { agent: String, variable: String },
    ActionOutsideEvolution,
    NotACondition,
    NotANumber,
    Incomparable,
    NotAnAssignment,
    AssignedTwice { variable: String },
    OneAssignmentOnly,
    OutOfRange { variable: String, least: i64, most: i64 },
    Formula(FormulaError),
}

impl crate::Fact for Refusal {
    const TOPIC: &'static str = "models-error";

    fn parts(&self) -> crate::FactParts {
        match self {
            Self::Formula(inner) => inner.parts(),
            _ => self.own_parts(),
        }
    }
}
