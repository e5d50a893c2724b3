//! Infinite loops.

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq)]
pub struct Loops;

impl crate::Analysis for Loops {
    const KIND: crate::Kind = crate::Kind::Loops;
    type Request = Request;
    type Refusal = Refusal;
    type Event = ();
    type Report = ();
    type Query = ();
    type Answer = ();
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Refusal {
    NotBuilt,
}

impl crate::Fact for Refusal {
    const TOPIC: &'static str = "loops-error";
}
