//! One step of the fixpoint checker.

use super::NodeId;
use crate::Fact;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Iteration {
    /// The sub-formula being computed.
    pub node: NodeId,
    pub equation: Equation,
    /// The set is Z(round).
    pub round: u32,
    /// The set is the sub-formula's value: for a fixpoint, Z(round) = Z(round - 1).
    pub last: bool,
    /// How many states the set holds, in decimal.
    pub states: String,
    /// How many it gained or lost in this round; in round 0, all of them.
    pub changed: String,
    /// The size of its BDD, terminals included.
    pub nodes: u32,
    /// Whether it holds every initial state.
    pub covers_initial: bool,
}

/// How a sub-formula's set is computed. `hold` and `goal` are its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Equation {
    /// In one step, from the sets of the operands.
    Direct,
    /// Z(0) = goal, Z(i+1) = goal ∨ (hold ∧ Pre(Z(i))).
    Reach,
    /// Z(0) = hold, Z(i+1) = hold ∧ Pre(Z(i)).
    Stay,
    /// As `Reach`, where the opponents also lose by being kept from a fairness condition.
    FairReach,
    /// As `Stay`, where every fairness condition must be met again within Z(i).
    FairStay,
    /// Z(0) = GK(hold), Z(i+1) = GK(hold ∧ Z(i)).
    CommonKnowledge,
}

impl Equation {
    /// Whether it is a least fixpoint, whose iterates grow.
    pub fn grows(self) -> bool {
        matches!(self, Self::Reach | Self::FairReach)
    }
}

/// Why a computation gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
pub enum Stop {
    OutOfTime,
    OutOfNodes,
    /// The game lacks the operator, or the formula has more tenses than a tableau may.
    Unsupported,
}

impl Fact for Stop {
    const TOPIC: &'static str = "fixpoint-stop";
}
