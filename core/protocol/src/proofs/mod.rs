//! Proofs that a program's assertions hold on every run.

mod lessons;
mod report;

pub use lessons::*;
pub use report::{Failure, Headline, Obstacle, Proof, Report, Verdict};

use crate::IntModel;
use crate::c::Program;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

#[derive(Clone, PartialEq)]
pub struct Proofs;

impl crate::Analysis for Proofs {
    const KIND: crate::Kind = crate::Kind::Proofs;
    type Request = Request;
    type Refusal = crate::c::Error;
    type Event = Event;
    type Report = Report;
    type Query = Query;
    type Answer = Answer;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    #[serde(flatten)]
    pub program: Program,
    /// The only integer model to give a verdict for. By default both.
    pub ints: Option<IntModel>,
    /// How the verdict is reached. The page steps through all the methods whatever this is.
    pub method: Method,
    /// The integer model under which the methods are stepped.
    pub stepped_ints: IntModel,
    pub join: Join,
    pub domain: Domain,
    /// Whether intervals are widened at loop heads.
    pub widening: bool,
    /// The user's own predicates, as C conditions, with which predicate abstraction starts.
    pub predicates: Vec<String>,
    /// Whether a spurious counterexample adds predicates.
    pub refine: bool,
    /// The user's own invariant for each loop, in the order of the text. One that is not blank
    /// counts together with that loop's annotations.
    pub invariants: Vec<String>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            program: Program::default(),
            ints: None,
            method: Method::Auto,
            stepped_ints: IntModel::Ideal,
            join: Join::Exact,
            domain: Domain::Intervals,
            widening: true,
            predicates: Vec::new(),
            refine: true,
            invariants: Vec::new(),
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// All of them, with the search for invariants that Loops and Bugs use.
    Auto,
    Merging,
    /// Data abstraction, in the request's domain.
    Data,
    Predicates,
    Induction,
    /// Only the user's own invariants.
    Invariants,
}

/// What becomes of a variable that differs between two states which are merged.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Join {
    /// It becomes `c ? a : b`, which loses nothing but grows.
    Exact,
    /// It becomes a new symbol, of which only the range is kept.
    Ranges,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Domain {
    Signs,
    Parity,
    Intervals,
}

/// First comes the outline, then each lesson once and in this order, and then the verdicts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Outline(Outline),
    Merging(Lesson<Merging>),
    Data(Lesson<DataFlow>),
    Predicates(Lesson<Refinement>),
    Induction(Lesson<Induction>),
    Invariants(Lesson<OwnProof>),
    Settled(IntModel, Verdict),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    /// The obligations of the proofs, as SMT-LIB.
    Certificate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Certificate(Option<String>),
}
