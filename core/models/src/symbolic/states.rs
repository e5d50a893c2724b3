//! Single states and transitions, read out of BDDs and put back in.

use super::{Role, System};
use crate::ispl::model::{Slot, VariableId};
use biodivine_lib_bdd::{Bdd, BddValuation, BddVariable};
use stepcheck_fixpoint::formula::AgentId;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::models::{State, Transition};

impl System {
    fn state_bits(&self, state: &State) -> impl Iterator<Item = (BddVariable, bool)> {
        let variables = self.model.variable_ids().take(self.model.state_variables());
        let bits = |(variable, &code)| self.layout.assignment(Slot { variable, next: false }, code);
        variables.zip(&state.0).flat_map(bits)
    }

    /// The set of just this state.
    pub fn singleton(&self, state: &State) -> Bdd {
        self.layout.cube(self.state_bits(state))
    }

    /// The movers take their part of a joint action.
    pub fn taking(&self, movers: &[AgentId], actions: &[u32]) -> Bdd {
        let bits = |agent: &AgentId| {
            let slot = Slot { variable: self.model.agents[agent.0].action, next: false };
            self.layout.assignment(slot, actions[agent.0])
        };
        self.layout.cube(movers.iter().flat_map(bits))
    }

    pub fn contains(&self, set: &Bdd, state: &State) -> bool {
        let mut valuation = BddValuation::all_false(set.num_vars());
        self.state_bits(state).for_each(|(variable, value)| valuation.set_value(variable, value));
        set.eval_in(&valuation)
    }

    /// The first members of a set, as valuations of the `listed` levels with the rest left false.
    /// The set must test no other level.
    pub fn members(
        &self,
        set: &Bdd,
        listed: impl Fn(Role) -> bool,
        most: usize,
    ) -> Vec<BddValuation> {
        let levels = (0..self.layout.roles.len()).map(BddVariable::from_index);
        let levels: Vec<BddVariable> =
            levels.filter(|&level| listed(self.layout.role(level))).collect();
        let mut valuation = BddValuation::all_false(set.num_vars());
        let mut members = Vec::new();
        // How many levels are decided, the value of the last of them, and the node that is reached.
        let mut stack = vec![(0, false, set.root_pointer())];
        while let Some((decided, value, node)) = stack.pop().filter(|_| members.len() < most) {
            if node.is_zero() {
                continue;
            }
            if decided > 0 {
                valuation.set_value(levels[decided - 1], value);
            }
            match levels.get(decided) {
                None => members.push(valuation.clone()),
                Some(&level) if set.var_of(node) == level => stack.extend([
                    (decided + 1, true, set.high_link_of(node)),
                    (decided + 1, false, set.low_link_of(node)),
                ]),
                Some(_) => stack.extend([(decided + 1, true, node), (decided + 1, false, node)]),
            }
        }
        members
    }

    /// The joint action of a valuation, with its present or its next state.
    pub fn decode(&self, valuation: &BddValuation, next: bool) -> Transition {
        let code = |variable: VariableId, next| {
            let bits = self.layout.bits(Slot { variable, next }).rev();
            bits.fold(0, |code, level| {
                code << 1 | u32::from(valuation[BddVariable::from_index(level)])
            })
        };
        let variables = self.model.variable_ids().take(self.model.state_variables());
        Transition {
            actions: self.model.agents.iter().map(|agent| code(agent.action, false)).collect(),
            next: State(variables.map(|variable| code(variable, next)).collect()),
        }
    }

    pub fn states(&self, set: &Bdd, most: usize) -> Vec<State> {
        let members = self.members(set, |role| role == Role::Now, most);
        members.iter().map(|member| self.decode(member, false).next).collect()
    }

    /// The joint actions and next states from a state.
    pub fn departures(&self, state: &State) -> Result<Bdd, Stop> {
        let is_now = |variable| self.layout.role(variable) == Role::Now;
        self.transitions.product(&self.guard, self.singleton(state), is_now)
    }

    /// The first of the departures that lead into a set.
    pub fn arrivals(
        &self,
        departures: &Bdd,
        set: &Bdd,
        most: usize,
    ) -> Result<Vec<Transition>, Stop> {
        let inside = self.guard.and(departures, &self.layout.primed(set.clone()))?;
        let members =
            self.members(&inside, |role| matches!(role, Role::Next | Role::Action(_)), most);
        Ok(members.iter().map(|member| self.decode(member, true)).collect())
    }
}
