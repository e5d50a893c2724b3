//! A model whose names are resolved and whose types are checked.

pub use super::syntax::Arithmetic;
use rustc_hash::FxHashMap;
use stepcheck_fixpoint::formula::{AgentId, Resolved};
use stepcheck_protocol::Span;
use stepcheck_protocol::fixpoint::Comparison;
use stepcheck_protocol::models::Domain;

#[derive(Default)]
pub struct Model {
    /// The state variables, then each agent's action.
    pub variables: Vec<Variable>,
    pub agents: Vec<Agent>,
    pub updates: Vec<Update>,
    pub terms: Terms,
    pub initial: Vec<TermId>,
    pub propositions: Vec<Proposition>,
    pub proposition_indices: FxHashMap<String, usize>,
    pub groups: Vec<(String, Vec<AgentId>)>,
    pub fairness: Vec<Resolved<ModelAtom>>,
    pub formulas: Vec<Resolved<ModelAtom>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VariableId(pub usize);

pub struct Variable {
    pub agent: AgentId,
    pub name: String,
    pub domain: Domain,
    pub span: Span,
}

#[derive(Default)]
pub struct Agent {
    pub name: String,
    pub action: VariableId,
    /// Its own variables, and those of the environment that it observes.
    pub sees: Vec<VariableId>,
    pub red: Vec<TermId>,
    /// A condition, and the actions that it enables.
    pub protocol: Vec<(TermId, Vec<u32>)>,
    /// The actions that are enabled where no condition holds.
    pub otherwise: Vec<u32>,
    pub protocol_span: Span,
}

/// Variables that change together: one enabled line fires, and if none is they keep their values.
/// That is all of an agent's variables, or under single assignment each by itself.
pub struct Update {
    pub variables: Vec<VariableId>,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub guard: TermId,
    /// Each variable with the condition that ties its next value to the present state.
    pub assignments: Vec<(VariableId, TermId)>,
    pub span: Span,
}

pub struct Proposition {
    pub name: String,
    pub condition: TermId,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ModelAtom {
    Proposition(usize),
    Red(AgentId, bool),
    /// Compares the code of a variable's value.
    Code(VariableId, Comparison, i64),
}

/// A variable, now or in the next state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub variable: VariableId,
    pub next: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(pub usize);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Term {
    /// The slot has the value with this code.
    Is(Slot, u32),
    /// Two enumerations have values of the same name, whatever their codes.
    Same(Slot, Slot),
    Not(TermId),
    /// True if empty, as an empty `Or` is false.
    And(Vec<TermId>),
    Or(Vec<TermId>),
    Xor(TermId, TermId),
    Compare(Comparison, TermId, TermId),
    Number(i64),
    Integer(Slot),
    Arithmetic(Arithmetic, TermId, TermId),
}

impl Term {
    pub fn operands(&self) -> Vec<TermId> {
        match *self {
            Self::Is(..) | Self::Same(..) | Self::Number(_) | Self::Integer(_) => Vec::new(),
            Self::Not(operand) => vec![operand],
            Self::And(ref operands) | Self::Or(ref operands) => operands.clone(),
            Self::Xor(left, right)
            | Self::Compare(_, left, right)
            | Self::Arithmetic(_, left, right) => {
                vec![left, right]
            }
        }
    }
}

/// Hash-consed terms, operands first. Generated models repeat one condition on many lines, and
/// it is encoded once.
#[derive(Default)]
pub struct Terms {
    pub list: Vec<Term>,
    ids: FxHashMap<Term, TermId>,
}

impl Terms {
    pub fn add(&mut self, term: Term) -> TermId {
        *self.ids.entry(term).or_insert_with_key(|term| {
            self.list.push(term.clone());
            TermId(self.list.len() - 1)
        })
    }
}

impl Model {
    pub fn state_variables(&self) -> usize {
        self.variables.len() - self.agents.len()
    }

    pub fn is_action(&self, variable: VariableId) -> bool {
        variable.0 >= self.state_variables()
    }

    pub fn variable_ids(&self) -> impl Iterator<Item = VariableId> + use<> {
        (0..self.variables.len()).map(VariableId)
    }

    /// As `Agent.variable`.
    pub fn full_name(&self, id: VariableId) -> String {
        format!("{}.{}", self.agents[self[id].agent.0].name, self[id].name)
    }
}

impl std::ops::Index<VariableId> for Model {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }
}
