//! What the page may ask about the watched formula.

use super::{State, StateFacts, Transition};
use crate::fixpoint::{BddNodeId, BddView, NodeId};
use serde::{Deserialize, Serialize};

/// Z(round) of a sub-formula.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetRef {
    pub node: NodeId,
    pub round: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    View {
        set: SetRef,
        from: Option<BddNodeId>,
    },
    /// Opens up the Pre that gave this set.
    Pre(SetRef),
    Why {
        set: SetRef,
        state: State,
    },
    /// Where play may begin: against the watched formula's strategy, or freely.
    Starts {
        guided: bool,
    },
    Turn(Position),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    View(BddView),
    Pre(Vec<PreStage>),
    Why(Why),
    Starts(Vec<Position>),
    Turn(Turn),
    /// It is not computed yet, or does not apply, or would cost too much.
    Unavailable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreStage {
    pub stage: Stage,
    pub view: BddView,
    /// How many members it has, in decimal.
    pub count: String,
    /// The first few: a state, with the joint action of which the `movers`' part counts.
    pub members: Vec<Transition>,
    pub movers: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    /// The states to be reached.
    Target,
    /// A state and a move after which some reply leaves the target.
    Spoiled,
    /// A state and a move that forces the target.
    Forcing,
    /// The states that have such a move.
    Pre,
}

/// Why a state is in a set, or is not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Why {
    pub inside: bool,
    /// The round in which it joined a growing fixpoint or left a shrinking one, if by now.
    pub changed_in: Option<u32>,
    /// Whether each operand holds in the state.
    pub operands: Vec<bool>,
    pub movers: Vec<u32>,
    /// The round of the iterate that the choices aim at; `None` if they aim at the operand.
    pub target_round: Option<u32>,
    /// The movers' moves; `None` if no Pre decides the matter.
    pub choices: Option<Vec<Choice>>,
    /// For a knowledge operator, the states that look the same, and whether what is to be known
    /// holds in each. Those where it does not come first.
    pub alike: Vec<(State, bool)>,
    /// Whether some choices or outcomes are left out.
    pub abridged: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// A joint action of which the movers' part counts.
    pub actions: Vec<u32>,
    pub forces: bool,
    /// Those outside the target come first.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub transition: Transition,
    pub inside: bool,
}

/// A state of play, with all that the engine's strategy remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub state: State,
    /// The sub-formula being played; `None` in free simulation and once play is decided.
    pub node: Option<NodeId>,
    /// The fairness condition to be met next.
    pub condition: u32,
    /// The tableau's promises, in a path formula.
    pub promises: Vec<bool>,
    /// The formula has failed on this run, so the coalition now keeps the run from being fair.
    pub stalling: bool,
}

impl Position {
    /// With nothing to play for.
    pub fn free(state: State) -> Self {
        Self { state, node: None, condition: 0, promises: Vec::new(), stalling: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub facts: StateFacts,
    /// The sub-formula being played, and whether it holds here.
    pub claim: Option<(NodeId, bool)>,
    pub role: Role,
    /// The agents that the sub-formula's quantifier gives to its first player.
    pub movers: Vec<u32>,
    /// At most this many moves remain before the engine has made its point.
    pub distance: Option<u32>,
    /// The fairness condition, counted from 0, that a coalition's strategy keeps the run from
    /// meeting unless it makes progress, or that a counter-strategy heads for.
    pub condition: Option<u32>,
    /// What the user may choose: the joint action, and where it leads.
    pub options: Vec<(Vec<u32>, Position)>,
    pub abridged: bool,
}

/// What the engine does in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    /// Nothing: every transition is offered.
    Free,
    /// It moves for the coalition, and the user for the rest.
    Strategy,
    /// The user moves for the coalition, and it replies.
    Counter,
    /// It makes the whole move of a witness or counterexample.
    Path,
}

/// A witness or counterexample.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub start: State,
    pub steps: Vec<Transition>,
    /// The last step comes back to the state after this many steps, and so on for ever.
    pub loops_to: Option<u32>,
    /// Whether it is one play of a strategy, against an opponent who could have done otherwise.
    pub is_sample: bool,
    pub abridged: bool,
}

impl Trace {
    pub fn states(&self) -> impl Iterator<Item = &State> {
        std::iter::once(&self.start).chain(self.steps.iter().map(|step| &step.next))
    }

    /// The message that introduces it, given the formula's verdict.
    pub fn title(&self, holds: bool) -> &'static str {
        match (holds, self.is_sample) {
            (true, false) => "models-trace-witness",
            (false, false) => "models-trace-counterexample",
            (true, true) => "models-trace-strategy",
            (false, true) => "models-trace-counter-strategy",
        }
    }
}
