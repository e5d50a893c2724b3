//! Runs of a C program.

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq)]
pub struct Run;

impl crate::Analysis for Run {
    const KIND: crate::Kind = crate::Kind::Run;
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
    const TOPIC: &'static str = "run-error";
}
