//! A program on its way to a formula, stage by stage.

use crate::sat::Stepped;
use crate::{Fact, Span};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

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
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    Simplify,
    Unwind,
    Rename,
    Slice,
    Formula,
    Cnf,
    Solve,
    Counterexample,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pipeline {
    /// The property that the formula is about; `None` for all at once.
    pub property: Option<u32>,
    /// It may be below the report's, for the sake of the reader.
    pub bound: u32,
    /// Whether constants were folded and terms rewritten.
    pub is_folded: bool,
    pub simplified: Vec<Line>,
    pub unwound: Vec<Line>,
    pub renamed: Vec<Line>,
    pub formula: Vec<Line>,
    pub cnf: Cnf,
    pub solving: Solving,
    pub steps: Vec<Step>,
    /// Whether the listings stop short of the whole.
    pub truncated: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub kind: LineKind,
    pub text: String,
    pub depth: u16,
    pub span: Option<Span>,
    /// The line that it came from, in the listing before.
    pub parent: Option<u32>,
    /// From single assignment on: what slicing does with it.
    pub fate: Fate,
    /// The constant that it was folded to.
    pub value: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[strum(serialize_all = "lowercase")]
pub enum LineKind {
    #[default]
    Statement,
    /// A brace, a label, or a function's head.
    Structure,
    /// The start of a loop's round; the text is its number.
    Round,
    /// The start of an inlined call; the text is the call.
    Call,
    Input,
    Guard,
    Merge,
    Assumption,
    /// Drops the runs that go past the bound.
    Cut,
    Assertion,
    /// The negated property.
    Goal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Fate {
    #[default]
    Kept,
    /// It cannot affect the property.
    Sliced,
    /// Its value was put in wherever it is used.
    Folded,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cnf {
    pub variable_count: u64,
    pub clause_count: u64,
    /// How many clauses there are with slicing off, if that is known.
    pub unsliced_clause_count: Option<u64>,
    /// For each line of the formula, how many clauses it costs, and the first of them.
    pub costs: Vec<u64>,
    pub clauses: Vec<Vec<Clause>>,
}

pub type Clause = Vec<Literal>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Literal {
    pub positive: bool,
    /// The value that it is a bit of; `t` for a wire inside a circuit.
    pub name: String,
    /// Which bit, or which wire.
    pub index: Option<u32>,
    /// The line of the formula that defines it.
    pub line: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solving {
    /// The textbook solver's search, if the clauses are few enough. The rest is varisat's.
    pub stepped: Option<Stepped>,
    /// `None` if the solver did not finish.
    pub satisfiable: Option<bool>,
    pub conflicts: u64,
    /// The first short ones.
    pub learnt: Vec<Clause>,
    /// For each line of the formula that defines a value, its value in the finding's run. There
    /// are none if that run was not found again among the formula's solutions.
    pub values: Vec<Option<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub stage: Stage,
    pub caption: Caption,
    /// The lines of the stage's listing that it is about; when solving, the learnt clauses.
    pub lines: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub enum Caption {
    Simplified,
    LoopToGoto {
        line: u32,
    },
    Split {
        line: u32,
        count: u32,
    },
    CheckAdded {
        line: u32,
    },
    NothingToUnwind,
    Round {
        line: u32,
        round: u32,
    },
    Inline {
        line: u32,
        name: String,
    },
    Cut {
        line: u32,
        bound: u32,
    },
    CutShort {
        bound: u32,
        checked: u32,
    },
    Input {
        name: String,
    },
    Version {
        name: String,
    },
    Store {
        line: u32,
    },
    Guard {
        name: String,
    },
    Merge {
        count: u32,
    },
    Assumption {
        line: u32,
    },
    CutAssumption,
    Assertion {
        line: u32,
    },
    NothingToRename,
    Sliced {
        struck: u32,
        total: u32,
    },
    NotSliced,
    Constraints {
        count: u32,
    },
    Cases {
        line: u32,
    },
    Goal,
    Bits {
        name: String,
    },
    Clauses {
        variables: u64,
        clauses: u64,
        line: u32,
        most: u64,
    },
    /// A step of [`Solving::stepped`], which has a caption of its own.
    Searching {
        at: u32,
    },
    Learnt,
    Satisfiable {
        conflicts: u64,
    },
    Unsatisfiable {
        conflicts: u64,
    },
    Unsolved,
    Replayed {
        line: u32,
    },
    Guided {
        line: u32,
    },
    UnsetIndex {
        name: String,
    },
    NoCounterexample,
    Base {
        k: u32,
    },
    StepHolds {
        k: u32,
    },
    StepFails,
}

impl Fact for Caption {
    const TOPIC: &'static str = "bugs-step";
}
