//! Bounded model checking.

mod pipeline;
mod report;
mod trace;

pub use pipeline::{
    Caption, Clause, Cnf, Fate, Line, LineKind, Literal, Pipeline, Solving, Stage, Step,
};
pub use report::Progress;
pub use report::{
    Assignment, Doubt, Finding, Headline, Induction, LoopProof, Property, Remark, Report, Status,
    Verdict,
};
pub use trace::{ArrayRow, Column, Deed, Trace, TraceStep};

use crate::c::{Checks, Program};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq)]
pub struct Bugs;

impl crate::Analysis for Bugs {
    const KIND: crate::Kind = crate::Kind::Bugs;
    type Request = Request;
    type Refusal = crate::c::Error;
    type Event = Progress;
    type Report = Report;
    type Query = Query;
    type Answer = Answer;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    #[serde(flatten)]
    pub program: Program,
    /// How often a loop's body may run. With none, the bound is deepened.
    pub unwind: Option<u32>,
    pub checks: Checks,
    /// Check for unset values even where they are taken for inputs, as in a verifier's programs.
    pub insists_on_unset: bool,
    /// Whether to try k-induction.
    pub prove: bool,
    pub malloc_may_fail: bool,
    /// Assumptions that rule out the exceptions that concern input.
    pub reads_succeed: bool,
    pub ordinary_inputs: bool,
    pub focus: Focus,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            program: Program::default(),
            unwind: None,
            checks: Checks::ALL,
            insists_on_unset: false,
            prove: true,
            malloc_may_fail: false,
            reads_succeed: false,
            ordinary_inputs: false,
            focus: Focus::default(),
        }
    }
}

/// Which formula the stages and the exports show. It changes no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Focus {
    /// An index into [`Report::properties`]. By default the first finding, else all at once.
    pub property: Option<u32>,
    /// Constant propagation, rewriting, value ranges and one-way clauses. By default they are off,
    /// as in a textbook, if the formula is then small enough to read.
    pub simplify: Option<bool>,
    pub slice: bool,
}

impl Default for Focus {
    fn default() -> Self {
        Self { property: None, simplify: None, slice: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    Pipeline(Focus),
    Export(Export, Focus),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Export {
    Dimacs,
    Smtlib,
    /// The obligations of the proof behind `safe`, as SMT-LIB.
    Certificate,
    /// The finding's standard input.
    Input,
    /// C that makes the finding's choices when it is linked with the program.
    Harness,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Pipeline(Box<Pipeline>),
    File(Vec<u8>),
    /// There is no finding, or no proof, to export.
    Nothing,
    Unavailable(Doubt),
}
