//! The contract between an engine and whoever runs it.

use crate::{Deadline, Diagnostic, Fact, Watch};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Names an analysis on the wire and in a permalink.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Loops,
    Bugs,
    Proofs,
    Run,
    Games,
    Models,
    Bdds,
    Sat,
}

/// The types that one analysis exchanges, implemented by a unit struct.
pub trait Analysis: Clone + PartialEq + 'static {
    const KIND: Kind;
    /// The user's document and options.
    type Request: Data + Default;
    /// Why a request cannot be analysed.
    type Refusal: Data + Fact;
    /// One step of the computation. An engine bounds how many it emits.
    type Event: Data;
    /// The verdict and its evidence.
    type Report: Data;
    /// Asks for something too big to send unasked.
    type Query: Data;
    type Answer: Data;
}

/// Plain data that can cross to a worker.
pub trait Data: Clone + PartialEq + Serialize + DeserializeOwned + 'static {}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned + 'static> Data for T {}

/// A deterministic, resumable run of the analysis `A`.
pub trait Engine<A: Analysis>: Sized + 'static {
    /// Reads the request, and leaves all long work to [`Engine::advance`].
    fn start(request: &A::Request) -> Result<Self, Diagnostic<A::Refusal>>;

    /// Does one slice of the work, such as a stage or an iteration. It is called until it returns
    /// the report, which it does promptly, with what it has, once the deadline has passed.
    fn advance(&mut self, watch: &mut Watch<A::Event>) -> Option<A::Report>;

    /// Answers a query, between slices or after the report.
    fn answer(&mut self, query: &A::Query, deadline: &Deadline) -> A::Answer;

    /// Advances to the end.
    fn finish(&mut self, watch: &mut Watch<A::Event>) -> A::Report {
        loop {
            if let Some(report) = self.advance(watch) {
                return report;
            }
        }
    }
}
