//! What the front end and the interpreter have to say.

use crate::Fact;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

/// Why a text is not a program that Stepcheck can take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Error {
    NoCode,
}

/// Something accepted that the user should know about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Notice {
    UnknownFunction { name: String },
}

/// What went wrong in a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Fault {
    Assertion,
}

/// Why the interpreter gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub enum Limit {
    Memory,
    CallDepth,
    HugeInteger,
    BytesOfIdealInteger,
}

impl Fact for Error {
    const TOPIC: &'static str = "c-error";
}

impl Fact for Notice {
    const TOPIC: &'static str = "c-notice";
}

impl Fact for Fault {
    const TOPIC: &'static str = "c-fault";
}

impl Fact for Limit {
    const TOPIC: &'static str = "c-limit";
}
