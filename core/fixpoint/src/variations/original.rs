//! The model that is varied, as Models and Games each present it.

use crate::formula::AgentId;

/// What variations keep of the model that they vary.
pub trait Original {
    type Atom: Clone;
    type State;

    fn holds(&self, atom: &Self::Atom, state: &Self::State) -> bool;

    /// Those who have a choice in the state. Nobody else has one in a variation.
    fn choosers(&self, state: &Self::State) -> Vec<Chooser>;

    /// What to show of a state, besides its atoms.
    fn describe(&self, state: &Self::State) -> String;

    /// Whether the game is over, so that the state leads only to itself.
    fn is_final(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether some move could lead from one state to the other, under some rules of this kind.
    fn may_follow(&self, _from: &Self::State, _to: &Self::State) -> bool {
        true
    }

    /// Whether the agent sees no difference between the states.
    fn confuses(&self, _agent: AgentId, _one: &Self::State, _other: &Self::State) -> bool {
        false
    }

    fn is_green(&self, _agent: AgentId, _state: &Self::State) -> bool {
        true
    }

    /// Whether the state meets each fairness condition.
    fn fairness(&self, _state: &Self::State) -> Vec<bool> {
        Vec::new()
    }
}

/// One who chooses between two actions.
#[derive(Clone)]
pub struct Chooser {
    /// `None` for nondeterminism, which no coalition controls.
    pub agent: Option<AgentId>,
    /// As they are shown on an edge.
    pub actions: [String; 2],
}
