//! The verdict on a program, and on each of its properties.

use super::Trace;
use crate::c::{CheckKind, Condition, Exception, Fault, Notice, Witness};
use crate::{Diagnostic, Fact, Span};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantNames};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub verdict: Verdict,
    /// The bound that the statuses are for.
    pub bound: u32,
    /// In the order of the source.
    pub properties: Vec<Property>,
    /// Those that ordinary input runs into come first.
    pub findings: Vec<Finding>,
    /// A loop or call at which some run goes past the bound.
    pub cut: Option<Span>,
    /// Why something is unknown.
    pub doubt: Option<Diagnostic<Doubt>>,
    pub induction: Option<Induction>,
    /// A deeper bound, tried for the sake of a proof, at which every run ends and nothing fails.
    pub exhausted_at: Option<u32>,
    pub remarks: Vec<Diagnostic<Remark>>,
    pub notices: Vec<Diagnostic<Notice>>,
    pub effort: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Unsafe,
    Safe,
    Bounded,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Property {
    pub kind: CheckKind,
    pub span: Span,
    pub status: Status,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Fails,
    Unknown,
    Bounded,
    Unreachable,
    Holds,
}

/// A failing run, which the interpreter has replayed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// An index into [`Report::properties`].
    pub property: u32,
    /// A bound that has room for it. `None` for a guided run that is too long for a formula to show.
    pub bound: Option<u32>,
    pub fault: Fault,
    /// What it needs, when no run without that was found.
    pub exception: Option<Exception>,
    pub conditions: Vec<Condition>,
    /// The use of an unset value that it comes from.
    pub unset: Option<Diagnostic<Fault>>,
    pub witness: Witness,
    /// The run's choices, other than of standard input.
    pub inputs: Vec<Assignment>,
    pub trace: Trace,
}

impl Finding {
    /// The inputs, with all the values that one call gives in a row: `rand() = 3, 1, 4`.
    pub fn input_rows(&self) -> Vec<Assignment> {
        let mut rows: Vec<Assignment> = Vec::new();
        for input in &self.inputs {
            match rows.iter_mut().find(|row| (row.span, &row.name) == (input.span, &input.name)) {
                Some(row) => row.value += &format!(", {}", input.value),
                None => rows.push(input.clone()),
            }
        }
        rows
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub span: Span,
    pub name: String,
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub enum Doubt {
    OutOfTime,
    OutOfEffort,
    TooBig,
    /// The formula's failing run did not fail in the interpreter.
    NotReplayed,
    UnknownFunction,
    HostFunction,
    LongBlock,
    UnknownObject,
    Address,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub enum Remark {
    UnreachableAssertion,
    ContradictoryAssumption,
    /// As that, though a run that goes past the bound might meet it.
    AssumptionUnmet {
        bound: u32,
    },
    /// Every run ends at some assumption. This one is the last that ends any.
    NoRunLeft,
    UnsetIsInput,
    /// A run may end at one of these faults, without a finding.
    UncheckedFaults {
        checks: Vec<String>,
    },
    AssumedReadsSucceed,
    AssumedOrdinaryInputs {
        limit: u32,
        line: u32,
    },
    /// Induction found no bound on how deep a recursion goes.
    RecursionDepth,
}

/// The last attempt at k-induction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Induction {
    /// The base case covers this many rounds, and the step assumes as many.
    pub k: u32,
    pub loops: Vec<LoopProof>,
    /// The properties that it proved and that it left open, by index.
    pub proved: Vec<u32>,
    pub open: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoopProof {
    pub span: Span,
    /// Whether it is a recursive function, whose rounds are its calls.
    pub is_recursion: bool,
    /// If its function has other invariants in other calls, the calls that lead to these.
    pub calls: Vec<Span>,
    /// What the loop changes, which the step makes arbitrary.
    pub changed: Vec<String>,
    /// As C conditions.
    pub invariants: Vec<String>,
}

/// The verdict as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, VariantNames)]
pub enum Headline {
    Fails { kind: CheckKind, line: u32 },
    FailsOnlyIf { kind: CheckKind, line: u32, exception: Exception },
    Exhausted { bound: u32 },
    Induction { k: u32 },
    Vacuous,
    MaybeVacuous,
    NothingToCheck,
    Bounded { bound: u32 },
    Unknown,
}

impl Report {
    pub fn headline(&self, source: &str) -> Headline {
        if let Some(finding) = self.findings.first() {
            return self.headline_of(finding, source);
        }
        let remarks = || self.remarks.iter().map(|remark| &remark.fact);
        let is_unmet = |remark: &Remark| matches!(remark, Remark::AssumptionUnmet { .. });
        let vacuous = remarks()
            .any(|remark| matches!(remark, Remark::ContradictoryAssumption | Remark::NoRunLeft));
        match (self.verdict, &self.induction) {
            (Verdict::Safe | Verdict::Bounded, _) if self.properties.is_empty() => {
                Headline::NothingToCheck
            }
            (Verdict::Safe, _) if vacuous => Headline::Vacuous,
            (Verdict::Safe, _) if remarks().any(is_unmet) => Headline::MaybeVacuous,
            (Verdict::Safe, Some(Induction { k, open, .. }))
                if self.cut.is_some() && open.is_empty() =>
            {
                Headline::Induction { k: *k }
            }
            (Verdict::Safe, _) => {
                Headline::Exhausted { bound: self.exhausted_at.unwrap_or(self.bound) }
            }
            (Verdict::Bounded, _) => Headline::Bounded { bound: self.bound },
            _ => Headline::Unknown,
        }
    }

    /// How many properties have each status that some have, worst first.
    pub fn tally(&self) -> Vec<(Status, usize)> {
        let mut statuses: Vec<Status> =
            self.properties.iter().map(|property| property.status).collect();
        statuses.sort_unstable();
        statuses.chunk_by(|first, second| first == second).map(|run| (run[0], run.len())).collect()
    }

    pub fn headline_of(&self, finding: &Finding, source: &str) -> Headline {
        let Property { kind, span, .. } = self.properties[finding.property as usize];
        let line = span.line(source);
        match finding.exception {
            None => Headline::Fails { kind, line },
            Some(exception) => Headline::FailsOnlyIf { kind, line, exception },
        }
    }
}

impl Fact for Headline {
    const TOPIC: &'static str = "bugs-headline";
}

impl Fact for Status {
    const TOPIC: &'static str = "bugs-status";
}

impl Fact for Doubt {
    const TOPIC: &'static str = "bugs-doubt";
}

impl Fact for Remark {
    const TOPIC: &'static str = "bugs-remark";
}

/// How far the search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub bound: u32,
    pub inducting: bool,
    pub variables: u64,
    pub clauses: u64,
    pub conflicts: u64,
}
