//! Infinite loops: verdicts with their proofs, and the five stages of path analysis.

mod claim;
mod paths;
mod summary;
mod verdict;

pub use claim::{Claim, ClaimKind, Judgement};
pub use paths::{
    AbstractPath, Block, Class, Condition, Ending, Graph, Link, LoopClass, LoopInfo, Node, NodeId,
    Order, Pattern, PatternKind, Step,
};
pub use summary::{Evidence, Headline, Summary};
pub use verdict::{
    Binding, Cause, Divergence, LoopProof, Method, Obstacle, Open, Proof, RankShape, ReachedFault,
    Table, Verdict,
};

use crate::c::{Error, Notice, Program};
use crate::{Diagnostic, IntModel};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq)]
pub struct Loops;

impl crate::Analysis for Loops {
    const KIND: crate::Kind = crate::Kind::Loops;
    type Request = Request;
    type Refusal = Error;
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
    /// Judge under this model only.
    pub ints: Option<IntModel>,
    pub assumptions: Assumptions,
    /// The loop under test, by its position in [`Graph::loops`]. By default one that never ends,
    /// else the first.
    pub focus: Option<u32>,
    /// How often a test path may go round each loop.
    pub max_times: u32,
    pub order: Order,
}

impl Request {
    pub const MOST_TIMES: u32 = 12;
}

impl Default for Request {
    fn default() -> Self {
        Self {
            program: Program::default(),
            ints: None,
            assumptions: Assumptions::default(),
            focus: None,
            max_times: 2,
            order: Order::DepthFirst,
        }
    }
}

/// Runs that are left out of account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assumptions {
    pub reads_succeed: bool,
    /// Every input is within [`crate::c::ORDINARY_INPUT`] of zero.
    pub moderate_values: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// One model is settled; the other may take longer.
    Settled(IntModel, Verdict),
    /// Both are, so the report is known, though there may be steps still to come.
    Judged(Box<Report>),
    /// Comes before any step.
    Graph(Box<Graph>),
    /// The start of every test path, up to its first branch.
    Root(Node),
    Step(Step),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub ideal: Verdict,
    pub machine: Verdict,
    pub fault: Option<ReachedFault>,
    /// Whether it was proved that no run makes a memory fault.
    pub is_memory_safe: bool,
    pub notices: Vec<Diagnostic<Notice>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// A path of one's own, as the way taken at each branch.
    Walk(Vec<bool>),
    /// The conditions that clash on such a path, as clauses.
    Clash(Vec<bool>),
    Check(Claim),
    /// The obligations of the proofs behind the verdicts, as SMT-LIB.
    Certificate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// From the root on, as far as the path is feasible.
    Walk(Vec<Node>),
    /// As DIMACS; `None` if they are too many to step through.
    Clash(Option<String>),
    Check(Judgement),
    /// `None` if nothing was proved.
    Certificate(Option<String>),
}
