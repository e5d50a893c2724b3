//! What was proved of a program under one integer model. Expressions and values are C text.

use crate::c::{Condition, Exception, Fault, Witness};
use crate::{Fact, Span};
use serde::{Deserialize, Serialize};
use strum::VariantNames;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Diverges(Box<Divergence>),
    /// One proof for each loop and recursive function of the user's that can repeat.
    Terminates(Vec<LoopProof>),
    Unknown(Open),
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Diverges(_) => "diverges",
            Self::Terminates(_) => "terminates",
            Self::Unknown(_) => "unknown",
        }
    }

    pub fn divergence(&self) -> Option<&Divergence> {
        match self {
            Self::Diverges(divergence) => Some(divergence),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    pub name: String,
    pub value: String,
}

impl Binding {
    /// As in `m = 0, n = 1`.
    pub fn list(bindings: &[Self]) -> String {
        bindings
            .iter()
            .map(|binding| format!("{} = {}", binding.name, binding.value))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Divergence {
    /// The head of the loop, or of the recursive function.
    pub span: Span,
    pub is_recursion: bool,
    /// The interpreter has replayed it.
    pub witness: Witness,
    /// Whether the run reads standard input, and whether it needs any other choice.
    pub reads_input: bool,
    pub needs_choices: bool,
    /// The first few values that the run is given.
    pub inputs: Vec<Binding>,
    /// A condition that, once true at the head, is true at every later round.
    pub recurrent_set: Option<String>,
    /// Whether that takes the right arbitrary values in each round, as the witness has them.
    pub chooses_in_loop: bool,
    /// After how many rounds the variables that matter have their old values again.
    pub period: Option<u32>,
    /// The values at the head, round by round.
    pub rounds: Table,
    /// The first of those rounds that is in the recurrent set, or that comes back.
    pub stem: u32,
    /// Whether a signed value wraps around, which C leaves undefined.
    pub wraps: bool,
    pub exception: Option<Exception>,
    pub conditions: Vec<Condition>,
    /// The loop's test, if it takes the world's choices to keep that true.
    pub goes_on_while: Option<String>,
    /// Whether it was proved that every run without the exception ends.
    pub ends_otherwise: bool,
    pub cause: Option<Cause>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub names: Vec<String>,
    /// Each with the number of its round, from 0.
    pub rows: Vec<(u32, Vec<String>)>,
}

/// A well-known reason for which a loop never ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub enum Cause {
    StraySemicolon,
    FailedRead,
    TypedLetter { letter: char },
    EndOfInput,
    NoWayOut,
    NeverNegative { name: String },
    NeverChanged { names: Vec<String> },
    ContinueSkips { name: String },
    CannotReach { name: String, limit: String },
    StepsOver { name: String, step: String },
    WrongWay { name: String },
    InexactFloat { name: String },
    NotANumber { name: String },
    Infinite { name: String },
    NoProgress { state: String },
    GoesInCircles { period: u32 },
}

impl Fact for Cause {
    const TOPIC: &'static str = "loops-cause";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoopProof {
    pub span: Span,
    pub proof: Proof,
    /// What holds at the head in every round, as far as the proof needs it.
    pub invariants: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Proof {
    Ranking {
        shape: RankShape,
        parts: Vec<String>,
        /// Whether the last round, after which the loop is left, may break the rule.
        spares_last: bool,
        /// For each part, its value in each round of one run.
        plot: Vec<Vec<f64>>,
    },
    /// No run goes round more often than this.
    Unwound { rounds: u32 },
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantNames,
)]
pub enum RankShape {
    Linear,
    Lexicographic,
    Multiphase,
    Piecewise,
}

impl Fact for RankShape {
    const TOPIC: &'static str = "loops-rank";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Open {
    pub obstacle: Obstacle,
    /// The first loop that was not settled.
    pub span: Option<Span>,
    pub tried: Vec<Method>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
pub enum Obstacle {
    NotAsked,
    NoProofFound,
    OutOfTime,
    TooLarge,
    UnknownFunction,
    HostFunction,
    LongBlock,
    IdealBytes,
    UnknownObject,
    Address,
}

impl Fact for Obstacle {
    const TOPIC: &'static str = "loops-obstacle";
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantNames,
)]
pub enum Method {
    Ranking,
    Invariants,
    PiecewiseRanking,
    Unwinding,
    RepeatedStates,
    RecurrentSets,
}

impl Fact for Method {
    const TOPIC: &'static str = "loops-method";
}

/// Undefined behaviour that the interpreter has reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReachedFault {
    pub span: Span,
    pub fault: Fault,
    pub witness: Witness,
    pub exception: Option<Exception>,
    pub conditions: Vec<Condition>,
}
