//! Which BDD variable holds which bit of a model.
//!
//! A bit of the next state lies just below the same bit of the present one, so that moving a set
//! from one to the other keeps its shape. The tableau's bits come first. Wide integers are
//! interleaved by significance, without which `x = y` alone would take exponentially many nodes.

use crate::ispl::model::{Model, Slot, VariableId};
use biodivine_lib_bdd::{Bdd, BddNode, BddPointer, BddVariable, BddVariableSet};
use num_bigint::BigUint;
use stepcheck_bdd::{count, shifted};
use stepcheck_fixpoint::formula::AgentId;
use stepcheck_protocol::models::Domain;

const WIDE_BITS: u32 = 7;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Now,
    Next,
    Action(AgentId),
    Promise,
    NextPromise,
}

pub struct Layout {
    pub order: Vec<VariableId>,
    pub roles: Vec<Role>,
    /// The variable of each level; `None` for the tableau's.
    pub owners: Vec<Option<VariableId>>,
    /// The levels of each variable's bits, least significant first.
    pub levels: Vec<Vec<usize>>,
    variables: BddVariableSet,
}

impl Layout {
    pub fn new(model: &Model, order: Vec<VariableId>, tableau_bits: usize) -> Self {
        let width = |id: VariableId| model[id].domain.bits();
        let is_wide = |id: VariableId| {
            matches!(model[id].domain, Domain::Range { .. }) && width(id) >= WIDE_BITS
        };
        let mut wide: Vec<VariableId> = order.iter().copied().filter(|&id| is_wide(id)).collect();
        let mut roles = [Role::Promise, Role::NextPromise].repeat(tableau_bits);
        let mut owners = vec![None; roles.len()];
        let mut levels = vec![Vec::new(); order.len()];
        for &id in &order {
            let block = if is_wide(id) { std::mem::take(&mut wide) } else { vec![id] };
            for bit in (0..block.iter().map(|&id| width(id)).max().unwrap_or(0)).rev() {
                for &id in block.iter().filter(|&&id| bit < width(id)) {
                    levels[id.0].insert(0, roles.len());
                    match model.is_action(id) {
                        true => roles.push(Role::Action(model[id].agent)),
                        false => roles.extend([Role::Now, Role::Next]),
                    }
                    owners.resize(roles.len(), Some(id));
                }
            }
        }
        let variables = BddVariableSet::new_anonymous(roles.len() as u16);
        Self { order, roles, owners, levels, variables }
    }

    pub fn role(&self, variable: BddVariable) -> Role {
        self.roles[variable.to_index()]
    }

    pub fn constant(&self, value: bool) -> Bdd {
        if value { self.variables.mk_true() } else { self.variables.mk_false() }
    }

    pub fn literal(&self, level: usize, value: bool) -> Bdd {
        self.variables.mk_literal(BddVariable::from_index(level), value)
    }

    /// The slot's bits, least significant first.
    pub fn bits(&self, slot: Slot) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.levels[slot.variable.0].iter().map(move |level| level + usize::from(slot.next))
    }

    pub fn assignment(&self, slot: Slot, code: u32) -> impl Iterator<Item = (BddVariable, bool)> {
        let value = move |(bit, level)| (BddVariable::from_index(level), code >> bit & 1 == 1);
        self.bits(slot).enumerate().map(value)
    }

    pub fn cube(&self, values: impl IntoIterator<Item = (BddVariable, bool)>) -> Bdd {
        let values = biodivine_lib_bdd::BddPartialValuation::from_values_iter(values.into_iter());
        self.variables.mk_conjunctive_clause(&values)
    }

    /// The variables keep their values.
    pub fn unchanged(&self, variables: impl Iterator<Item = VariableId>) -> Bdd {
        let mut levels: Vec<usize> = variables.flat_map(|id| &self.levels[id.0]).copied().collect();
        levels.sort_unstable();
        let mut nodes = self.constant(true).to_nodes();
        for &level in levels.iter().rev() {
            let [rest, both_zero, both_one] =
                [0, 1, 2].map(|ahead| BddPointer::from_index(nodes.len() - 1 + ahead));
            let [now, next] = [level, level + 1].map(BddVariable::from_index);
            nodes.push(BddNode::mk_node(next, rest, BddPointer::zero()));
            nodes.push(BddNode::mk_node(next, BddPointer::zero(), rest));
            nodes.push(BddNode::mk_node(now, both_zero, both_one));
        }
        Bdd::from_nodes(&nodes).expect("the nodes were made from the bottom up")
    }

    /// A set of states, said of the next state.
    pub fn primed(&self, set: Bdd) -> Bdd {
        shifted(set, |level| isize::from(self.role(level) == Role::Now))
    }

    /// A set of states and promises, said of the next ones.
    pub fn primed_with_promises(&self, set: Bdd) -> Bdd {
        shifted(set, |level| isize::from(matches!(self.role(level), Role::Now | Role::Promise)))
    }

    /// A set of next states, said of the present one.
    pub fn unprimed(&self, set: Bdd) -> Bdd {
        shifted(set, |level| -isize::from(self.role(level) == Role::Next))
    }

    /// The members of a set that tests only the `counted` levels.
    pub fn count(&self, set: &Bdd, counted: impl Fn(Role) -> bool) -> BigUint {
        count(set, self.roles.iter().filter(|&&role| counted(role)).count())
    }
}
