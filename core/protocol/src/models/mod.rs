//! ISPL models.

mod outline;
mod query;
mod refusal;

pub use outline::{
    AgentOutline, Domain, Outline, State, StateFacts, StateGraph, Transition, VariableOutline,
};
pub use query::{
    Answer, Choice, Outcome, Position, PreStage, Query, Role, SetRef, Stage, Trace, Turn, Why,
};
pub use refusal::Refusal;

use crate::fixpoint::{BddView, Iteration, Stop};
use crate::{Diagnostic, Fact};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq)]
pub struct Models;

impl crate::Analysis for Models {
    const KIND: crate::Kind = crate::Kind::Models;
    type Request = Request;
    type Refusal = Refusal;
    type Event = Event;
    type Report = Report;
    type Query = Query;
    type Answer = Answer;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub source: String,
    /// One more formula, which counts as the last.
    pub formula: String,
    /// The formula whose steps a listener is sent, counted from 0.
    pub watched: u32,
    pub order: Order,
    /// With no listener: finds a trace for every formula, and whether a dead end decides it.
    pub explain_all: bool,
}

/// The order of the variables in the BDDs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// From what depends on what.
    #[default]
    Derived,
    Declared,
    /// These first, named as `Agent.variable` or `Agent.Action`, then any others.
    Custom(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Always the first. It comes again if another variable order proves better.
    Outline(Box<Outline>),
    /// One round of the search for reachable states.
    Reached {
        round: u32,
        states: String,
    },
    /// Sent only for a model small enough to draw.
    Graph(StateGraph),
    Step(Box<Step>),
    Verdict {
        formula: u32,
        holds: bool,
    },
}

/// One step on the watched formula.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub iteration: Iteration,
    pub view: BddView,
    /// Which states of the graph are in the set; empty if there is no graph.
    pub members: Vec<bool>,
    /// A few of the states that were gained or lost, where there is no graph.
    pub samples: Vec<State>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub outline: Outline,
    /// How many states are reachable, in decimal.
    pub states: Option<String>,
    pub verdicts: Vec<Verdict>,
    pub hazards: Vec<Diagnostic<Hazard>>,
    pub cost: Cost,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The formula in mathematical spelling, with its brackets explicit.
    pub formula: String,
    pub holds: Result<bool, Unknown>,
    pub caveat: Option<Caveat>,
    pub trace: Option<Trace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unknown {
    pub stop: Stop,
    /// Whether it stopped before the reachable states were known.
    pub while_building: bool,
    /// The last round that was finished.
    pub round: u32,
}

impl Unknown {
    /// The message that words it, from `reason` and `round`.
    pub fn message(self) -> &'static str {
        if self.while_building { "models-stopped-building" } else { "models-stopped" }
    }
}

/// What a variable order cost, in BDD nodes and in pairs of nodes visited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub relation_parts: u32,
    pub relation_nodes: u32,
    pub reachable_nodes: u32,
    pub work: u64,
}

/// Something in the model that is rarely meant. `state` is an example, as `x = 1, y = a`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Hazard {
    NoInitialState,
    NoFairInitialState,
    SomeUnfairInitialStates,
    Deadlock { agent: String, state: String },
    Overflow { variable: String, state: String },
    UnknownInOrder { name: String },
}

impl Fact for Hazard {
    const TOPIC: &'static str = "models-hazard";
}

/// Why a verdict may not mean what it seems to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::VariantNames)]
pub enum Caveat {
    /// No initial state is left to check.
    Vacuous,
    /// The verdict turns round if a deadlock or an overflowing move just stays where it is.
    DeadEnd,
}

impl Fact for Caveat {
    const TOPIC: &'static str = "models-caveat";
}
