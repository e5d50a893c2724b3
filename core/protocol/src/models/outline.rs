//! A model's names, and its states in the terms of those names.

use crate::fixpoint::{Formula, FormulaError, Label};
use crate::{Diagnostic, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub agents: Vec<AgentOutline>,
    /// The state variables, then each agent's action. A label's group is an index into these.
    pub variables: Vec<VariableOutline>,
    /// Indices of variables, from the top of the BDDs down.
    pub order: Vec<u32>,
    /// The bits of a state.
    pub labels: Vec<Label>,
    /// For each label, which bit of its variable's code it is.
    pub label_bits: Vec<u32>,
    pub propositions: Vec<(String, Span)>,
    pub groups: Vec<String>,
    /// Those of the file, then the request's own if it is sound.
    pub formulas: Vec<Formula>,
    pub formulas_in_file: u32,
    pub formula_error: Option<Diagnostic<FormulaError>>,
    pub watched: u32,
    /// The fairness conditions, in mathematical spelling.
    pub fairness: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentOutline {
    pub name: String,
    pub actions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariableOutline {
    /// As `Agent.variable`.
    pub name: String,
    /// Without the agent, unless another has a variable of the same name.
    pub short_name: String,
    pub domain: Domain,
    pub span: Span,
}

/// The values of a variable, which are coded from 0 in this order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Domain {
    Boolean,
    Names(Vec<String>),
    Range { least: i64, most: i64 },
}

impl Domain {
    pub fn size(&self) -> u64 {
        match self {
            Self::Boolean => 2,
            Self::Names(names) => names.len() as u64,
            Self::Range { least, most } => most.abs_diff(*least) + 1,
        }
    }

    pub fn bits(&self) -> u32 {
        self.size().next_power_of_two().trailing_zeros()
    }

    /// The values of an enumeration; none for another type.
    pub fn names(&self) -> &[String] {
        if let Self::Names(names) = self { names } else { &[] }
    }

    pub fn show(&self, code: u32) -> String {
        match self {
            Self::Boolean => (code == 1).to_string(),
            Self::Names(names) => names.get(code as usize).cloned().unwrap_or_default(),
            Self::Range { least, .. } => (least + i64::from(code)).to_string(),
        }
    }
}

/// The code of each state variable's value.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct State(pub Vec<u32>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transition {
    /// The index of each agent's action.
    pub actions: Vec<u32>,
    pub next: State,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StateGraph {
    /// In breadth-first order.
    pub states: Vec<StateFacts>,
    pub edges: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateFacts {
    pub state: State,
    pub initial: bool,
    /// Whether a fair path starts here. Other states are left out of every set.
    pub fair: bool,
    /// Indices of the propositions that hold.
    pub propositions: Vec<u32>,
}

impl Outline {
    /// Whether the state has one value for each of this model's state variables.
    pub fn fits(&self, state: &State) -> bool {
        state.0.len() + self.agents.len() == self.variables.len()
    }

    /// The name and value of each variable.
    pub fn values<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a str, String)> {
        let pairs = self.variables.iter().zip(&state.0);
        pairs.map(|(variable, &code)| (variable.short_name.as_str(), variable.domain.show(code)))
    }

    /// As `x = 1, y = a`; only what differs from `before`, if that is given.
    pub fn show(&self, state: &State, before: Option<&State>) -> String {
        let differs =
            |index: usize| before.is_none_or(|before| before.0.get(index) != state.0.get(index));
        let values = self.values(state).enumerate().filter(|(index, _)| differs(*index));
        values.map(|(_, (name, value))| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
    }

    /// As `Alice: go, Bob: wait`, for the agents that are `shown` and have more than one action.
    pub fn show_actions(&self, actions: &[u32], shown: impl Fn(u32) -> bool) -> String {
        let chosen = (0..).zip(self.agents.iter().zip(actions));
        let chosen = chosen.filter(|(index, (agent, _))| shown(*index) && agent.actions.len() > 1);
        let show = |(_, (agent, &action)): (u32, (&AgentOutline, &u32))| {
            format!(
                "{}: {}",
                agent.name,
                agent.actions.get(action as usize).map_or("", String::as_str)
            )
        };
        chosen.map(show).collect::<Vec<_>>().join(", ")
    }

    /// The state's bit for each label.
    pub fn bits(&self, state: &State) -> Vec<bool> {
        let bit = |(label, bit): (&Label, &u32)| {
            state.0.get(label.group as usize).is_some_and(|code| code >> bit & 1 == 1)
        };
        self.labels.iter().zip(&self.label_bits).map(bit).collect()
    }
}
