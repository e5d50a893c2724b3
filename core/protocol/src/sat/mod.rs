//! The SAT bench: a formula becomes clauses, and a textbook solver searches for a model of them.

mod clauses;
mod problem;
mod search;
mod trail;

pub use clauses::{Clause, ClauseId, Literal, Variable, resolve};
pub use problem::{Connective, Gate, Group, Problem, Puzzle, Rule, Word};
pub use search::{Choice, Premise, Refutation, Resolution, Score, Search, Step, Tally};
pub use trail::{Assignment, ClauseState, Reason, Trail};

use crate::fixpoint::FormulaError;
use crate::{Fact, FactParts};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub struct Sat;

impl crate::Analysis for Sat {
    const KIND: crate::Kind = crate::Kind::Sat;
    type Request = Request;
    type Refusal = Refusal;
    type Event = Stepped;
    type Report = Report;
    type Query = ();
    type Answer = ();
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    /// Formulas, clauses, DIMACS or a puzzle.
    pub source: String,
    #[serde(flatten)]
    pub settings: Settings,
    /// Literals to decide, in this order, before the solver chooses for itself.
    pub decisions: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub method: Method,
    pub watched_literals: bool,
    pub activity: bool,
    /// DPLL never restarts, since it would forget all that it had found.
    pub restarts: bool,
    /// Whether a decision makes its variable false, rather than true.
    pub false_first: bool,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub enum Method {
    Dpll,
    #[default]
    Cdcl,
}

/// A problem that is small enough to list, and the textbook solver's work on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stepped {
    pub problem: Rc<Problem>,
    pub search: Rc<Search>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub verdict: Verdict,
    /// The names of the variables, without those of gates; see [`Problem::variables`].
    pub inputs: Vec<String>,
    pub variable_count: u32,
    pub clause_count: u32,
    /// The textbook solver's, if it came to an answer. Otherwise the verdict is varisat's alone.
    pub tally: Option<Tally>,
    /// A word among [`Request::decisions`] that is no literal. None of them was then followed.
    pub unknown_decision: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// With the value of each variable, checked against every clause.
    Sat(Vec<bool>),
    /// With the textbook solver's refutation, which has been checked.
    Unsat(Option<Rc<Refutation>>),
    Unknown(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Doubt {
    Stopped,
    /// The evidence failed its check, or the two solvers differ. Either is a fault of ours.
    Rejected,
}

impl Fact for Doubt {
    const TOPIC: &'static str = "sat-doubt";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Refusal {
    Formula(FormulaError),
    Empty,
    Unclosed {
        bracket: String,
    },
    NotALiteral {
        found: String,
    },
    /// `p, q` could be one clause or two.
    BareCommas,
    /// `c1 = a ∨ b` may be meant to define `c1`.
    LabelIsVariable {
        name: String,
    },
    CapitalConstant {
        name: String,
    },
    BadHeader,
    OtherFormat {
        format: String,
    },
    SecondHeader,
    NotANumber {
        found: String,
    },
    UndeclaredVariable {
        variable: u32,
        declared: u32,
    },
    ClauseCount {
        declared: u32,
        found: u32,
    },
    Unterminated,
    TooManyVariables {
        limit: u32,
    },
    BadPuzzle {
        example: String,
    },
    PuzzleSize {
        most: u32,
    },
    NotAnEdge,
    TooManyNodes {
        limit: u32,
    },
    SudokuCells {
        found: u32,
    },
    SudokuDigit {
        found: String,
        most: u32,
    },
}

impl Fact for Refusal {
    const TOPIC: &'static str = "sat-error";

    fn parts(&self) -> FactParts {
        match self {
            Self::Formula(inner) => inner.parts(),
            _ => self.own_parts(),
        }
    }
}

/// What is wrong with the answer to an exercise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Mistake {
    UnknownVariable {
        name: String,
    },
    BothValues {
        name: String,
    },
    ClauseFalse {
        name: String,
        clause: String,
    },
    FormulaFalse,
    NoSuchConflict {
        conflicts: u32,
    },
    NotAClause,
    NotFalse {
        literal: String,
    },
    SeveralAtLevel {
        count: u32,
        level: u32,
    },
    NotFirstUip,
    /// It has the first UIP, but other literals than resolution leaves.
    OtherLiterals,
}

impl Fact for Mistake {
    const TOPIC: &'static str = "sat-mistake";
}
