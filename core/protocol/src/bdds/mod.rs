//! The BDDs bench.

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq)]
pub struct Bdds;

impl crate::Analysis for Bdds {
    const KIND: crate::Kind = crate::Kind::Bdds;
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
    const TOPIC: &'static str = "bdds-error";
}
