//! The BDDs bench: one or two Boolean formulas, and what to do with their diagrams.

use crate::fixpoint::{BddNodeId, BddView, FormulaError, Stop};
use crate::{Fact, FactParts};
use serde::{Deserialize, Serialize};

pub const MOST_VARIABLES: u32 = 200;

#[derive(Clone, PartialEq)]
pub struct Bdds;

impl crate::Analysis for Bdds {
    const KIND: crate::Kind = crate::Kind::Bdds;
    type Request = Request;
    type Refusal = Refusal;
    type Event = Step;
    type Report = Report;
    type Query = Query;
    type Answer = Answer;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    /// The formula f.
    pub source: String,
    /// The formula g, for the tasks that take two.
    pub other: String,
    pub task: Task,
    pub connective: Connective,
    /// The variable to quantify; the first, if there is none of this name.
    pub variable: String,
    /// These variables come first, and the rest in order of appearance.
    pub order: Vec<String>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Task {
    #[default]
    Reduce,
    Apply,
    Compare,
    Exists,
    Forall,
}

impl Task {
    pub fn takes_two(self) -> bool {
        matches!(self, Self::Apply | Self::Compare)
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum Connective {
    #[default]
    #[strum(to_string = "∧")]
    And,
    #[strum(to_string = "∨")]
    Or,
    #[strum(to_string = "⊕")]
    Xor,
    #[strum(to_string = "→")]
    Implies,
    #[strum(to_string = "↔")]
    Iff,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Refusal {
    First(FormulaError),
    /// The span is in [`Request::other`].
    Second(FormulaError),
    TooManyVariables {
        limit: u32,
    },
}

impl Fact for Refusal {
    const TOPIC: &'static str = "bdds-error";

    fn parts(&self) -> FactParts {
        match self {
            Self::First(inner) | Self::Second(inner) => inner.parts(),
            Self::TooManyVariables { .. } => self.own_parts(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub caption: Caption,
    pub panels: Vec<Panel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// In mathematical notation, such as `f ∧ g`.
    pub title: String,
    pub view: BddView,
    /// The nodes that the caption speaks of, the main one first.
    pub marked: Vec<BddNodeId>,
    /// Which of the engine's diagrams this is, if it can be explored.
    pub diagram: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Caption {
    Tree { rows: u32, nodes: u32 },
    MergeLeaves,
    RemoveTest { variable: String },
    MergeTwins { variable: String },
    Reduced { before: u32, nodes: u32 },
    Built { formula: String, nodes: u32 },
    Cofactors { variable: String, connective: String },
    Split { variable: String },
    Decided { left: String, connective: String, right: String, value: u8 },
    Remembered,
    NewNode { variable: String },
    SameBranches { variable: String },
    ExistingNode { variable: String },
    Applied { nodes: u32 },
    Identical,
    Different { assignment: String },
}

impl Fact for Caption {
    const TOPIC: &'static str = "bdds-step";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// From the top of the diagrams down.
    pub variables: Vec<String>,
    pub result: Result<Summary, Stop>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub finding: Finding,
    pub nodes: u32,
    /// How many assignments satisfy the result, and how many there are, in decimal.
    pub models: String,
    pub assignments: String,
    /// Titled columns of the truth table, whose rows count up in binary; empty if it is too long.
    pub table: Vec<(String, Vec<bool>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Finding {
    Valid,
    Satisfiable,
    Unsatisfiable,
    Equivalent,
    /// With the value of each variable in an assignment that tells them apart.
    Different(Vec<bool>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    View {
        diagram: u32,
        from: Option<BddNodeId>,
    },
    /// The result in Graphviz's language; of a comparison, both diagrams.
    Dot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    View(BddView),
    Dot(String),
    /// An export may have at most this many nodes.
    TooLarge {
        most: u32,
    },
    Unavailable,
}
