//! A naive explicit-state checker that shares no code with the product.
//!
//! It lists every state and move. Fair paths are found from cycles, not from nested fixpoints.

use crate::random::{
    ACTIONS, Actions, Assignment, Formula, GROUPS, Model, OWNERS, VALUES, Values, Who, sees,
};
use std::collections::{BTreeMap, BTreeSet};

pub type Set = BTreeSet<Values>;

pub struct Oracle<'a> {
    model: &'a Model,
    /// The outcomes of each enabled joint action of each reachable state.
    pub moves: BTreeMap<Values, Vec<(Actions, Vec<Values>)>>,
    pub fair: Set,
    pub initial: Set,
}

impl<'a> Oracle<'a> {
    pub fn new(model: &'a Model) -> Self {
        let all = (0..VALUES.pow(4)).map(|code| [1, 3, 9, 27].map(|place| code / place % VALUES));
        let initial: Set = all.filter(|values| model.initial.holds(values, &[0; 3])).collect();
        let mut moves = BTreeMap::new();
        let mut waiting: Vec<Values> = initial.iter().copied().collect();
        while let Some(state) = waiting.pop() {
            moves.entry(state).or_insert_with(|| {
                let joint =
                    (0..ACTIONS.pow(3)).map(|code| [1, 3, 9].map(|place| code / place % ACTIONS));
                let enabled = joint.filter(|actions| is_enabled(model, &state, actions));
                let here: Vec<_> =
                    enabled.map(|actions| (actions, outcomes(model, &state, &actions))).collect();
                waiting.extend(here.iter().flat_map(|(_, next)| next));
                here
            });
        }
        let mut oracle = Self { model, fair: moves.keys().copied().collect(), moves, initial };
        if !model.fairness.is_empty() {
            oracle.fair = oracle.endless(&oracle.fair);
            oracle.initial = &oracle.initial & &oracle.fair;
        }
        oracle
    }

    pub fn value(&self, formula: &Formula) -> Set {
        let not = |set: &Set| &self.fair - set;
        match formula {
            Formula::Proposition(index) => {
                self.such(|state| self.model.propositions[*index].holds(state, &[0; 3]))
            }
            Formula::Not(operand) => not(&self.value(operand)),
            Formula::And(parts) => &self.value(&parts[0]) & &self.value(&parts[1]),
            Formula::Next(who, operand) => self.pre(*who, &self.value(operand)),
            Formula::Always(Who::Some, operand) => self.endless(&self.value(operand)),
            Formula::Always(who, operand) => {
                settle(self.value(operand), |set| set & &self.pre(*who, set))
            }
            Formula::Until(who, hold, goal) => {
                let hold = hold.as_ref().map_or(self.fair.clone(), |hold| self.value(hold));
                let goal = self.value(goal);
                match who {
                    Who::Every => {
                        let broken = self.until(Who::Some, &not(&goal), &not(&hold) - &goal);
                        not(&(&broken | &self.endless(&not(&goal))))
                    }
                    Who::Group(_) if goal.is_empty() => goal,
                    _ => self.until(*who, &hold, goal),
                }
            }
            Formula::Knows(kind, group, operand) => {
                let (group, set) = (GROUPS[*group], self.value(operand));
                let known = |set: &Set| {
                    self.such(|state| {
                        let alike = |other: &Values, agent| {
                            (0..OWNERS.len()).all(|variable| {
                                !sees(agent, variable) || state[variable] == other[variable]
                            })
                        };
                        not(set).iter().all(|other| match *kind {
                            "DK" => !group.iter().all(|&agent| alike(other, agent)),
                            _ => !group.iter().any(|&agent| alike(other, agent)),
                        })
                    })
                };
                if *kind == "GCK" { settle(set, known) } else { known(&set) }
            }
        }
    }

    fn such(&self, wanted: impl Fn(&Values) -> bool) -> Set {
        self.fair.iter().copied().filter(wanted).collect()
    }

    pub fn successors(&self, state: &Values) -> impl Iterator<Item = &Values> {
        self.moves[state].iter().flat_map(|(_, next)| next).filter(|next| self.fair.contains(*next))
    }

    fn pre(&self, who: Who, target: &Set) -> Set {
        self.such(|state| match who {
            Who::Some => self.successors(state).any(|next| target.contains(next)),
            Who::Every => self.successors(state).all(|next| target.contains(next)),
            Who::Group(group) => self.moves[state].iter().any(|(chosen, _)| {
                let same = self.moves[state]
                    .iter()
                    .filter(|(other, _)| agree(GROUPS[group], chosen, other));
                same.flat_map(|(_, next)| next).all(|next| target.contains(next))
            }),
        })
    }

    fn until(&self, who: Who, hold: &Set, goal: Set) -> Set {
        settle(goal, |set| set | &(hold & &self.pre(who, set)))
    }

    /// The states of the region that can reach, within it, a cycle that meets every condition.
    fn endless(&self, region: &Set) -> Set {
        let beyond = |state: &Values| {
            let mut seen = Set::new();
            let mut waiting = vec![*state];
            while let Some(state) = waiting.pop() {
                waiting.extend(
                    self.successors(&state)
                        .filter(|next| region.contains(*next) && seen.insert(**next)),
                );
            }
            seen
        };
        let beyond: BTreeMap<Values, Set> =
            region.iter().map(|state| (*state, beyond(state))).collect();
        let on_fair_cycle = |state: &Values| {
            let cycle = || beyond[state].iter().filter(|other| beyond[*other].contains(state));
            let met = |&index: &usize| {
                cycle().any(|other| self.model.propositions[index].holds(other, &[0; 3]))
            };
            beyond[state].contains(state) && self.model.fairness.iter().all(met)
        };
        let cycles: Set = region.iter().copied().filter(on_fair_cycle).collect();
        region.iter().copied().filter(|state| !beyond[state].is_disjoint(&cycles)).collect()
    }
}

pub fn agree(group: &[usize], one: &Actions, other: &Actions) -> bool {
    group.iter().all(|&agent| one[agent] == other[agent])
}

fn settle(set: Set, next: impl Fn(&Set) -> Set) -> Set {
    let after = next(&set);
    if after == set { set } else { settle(after, next) }
}

fn is_enabled(model: &Model, state: &Values, actions: &Actions) -> bool {
    model.agents.iter().zip(actions).all(|(agent, action)| {
        let mut lines =
            agent.protocol.iter().filter(|(guard, _)| guard.holds(state, actions)).peekable();
        match lines.peek() {
            Some(_) => lines.any(|(_, allowed)| allowed.contains(action)),
            None => agent.otherwise.contains(action),
        }
    })
}

fn outcomes(model: &Model, state: &Values, actions: &Actions) -> Vec<Values> {
    // The enabled lines that compete with one another: by variable, or by agent.
    let mut rivals: BTreeMap<usize, Vec<&[Assignment]>> = BTreeMap::new();
    for (index, agent) in model.agents.iter().enumerate() {
        for (assignments, _) in
            agent.evolution.iter().filter(|(_, guard)| guard.holds(state, actions))
        {
            rivals
                .entry(if model.single_assignment { assignments[0].0 } else { index })
                .or_default()
                .push(assignments);
        }
    }
    let fire = |mut next: Values, line: &[Assignment]| {
        for Assignment(variable, constant, source) in line {
            next[*variable] = constant + source.map_or(0, |source| state[source]);
        }
        next
    };
    let mut outcomes = rivals.values().fold(vec![*state], |partial, lines| {
        partial.iter().flat_map(|&next| lines.iter().map(move |line| fire(next, line))).collect()
    });
    outcomes.retain(|next| next.iter().all(|value| (0..VALUES).contains(value)));
    outcomes
}
