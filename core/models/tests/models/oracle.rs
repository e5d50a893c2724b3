//! A naive explicit-state checker that shares no code with the product.
//!
//! It lists every state and move. Fair paths are found from cycles, not from nested fixpoints, and
//! a coalition's game under fairness is solved from its opponents' side, as a Büchi game.

use crate::random::{
    ACTIONS, Actions, Assignment, Formula, GROUPS, Model, OWNERS, Values, Who, sees,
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
        let sizes = model.domains.each_ref().map(|domain| domain.size());
        let digit = |rest: &mut i32, size: i32| std::mem::replace(rest, *rest / size) % size;
        let all =
            (0..sizes.iter().product()).map(|mut rest| sizes.map(|size| digit(&mut rest, size)));
        let initial: Set = all.filter(|values| model.holds(&model.initial, values)).collect();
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
            Formula::Proposition(index) => self.such(|state| self.labels(state)[*index]),
            Formula::Red(agent) => {
                self.such(|state| self.model.holds(&self.model.agents[*agent].red, state))
            }
            Formula::Obliged(agent, operand) => {
                let excused = &self.value(&Formula::Red(*agent)) | &self.value(operand);
                self.such(|_| excused == self.fair)
            }
            Formula::Not(operand) => not(&self.value(operand)),
            Formula::And(parts) => &self.value(&parts[0]) & &self.value(&parts[1]),
            Formula::Next(who @ Who::Group(group), operand) if self.has_fairness() => {
                let failing =
                    &self.kept_fair(*group, &Set::new(), &self.fair) - &self.value(operand);
                self.pre(*who, &not(&failing))
            }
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
                    Who::Group(group) if self.has_fairness() => {
                        not(&self.kept_fair(*group, &goal, &hold))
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

    pub fn labels(&self, state: &Values) -> [bool; 3] {
        std::array::from_fn(|index| self.model.holds(&self.model.propositions[index], state))
    }

    /// Whether a run that goes round these states for ever is fair.
    pub fn is_fair<'s>(&self, cycle: impl Iterator<Item = &'s Values> + Clone) -> bool {
        self.model
            .fairness
            .iter()
            .all(|&index| cycle.clone().any(|state| self.labels(state)[index]))
    }

    fn has_fairness(&self) -> bool {
        !self.model.fairness.is_empty()
    }

    /// Where the group's opponents can force a fair run on which `hold U goal` fails. They
    /// remember whether it has failed already, and which fairness condition is due.
    fn kept_fair(&self, group: usize, goal: &Set, hold: &Set) -> Set {
        type Node = (Values, bool, usize);
        let conditions = &self.model.fairness;
        let memories = [false, true]
            .into_iter()
            .flat_map(|failed| (0..conditions.len()).map(move |due| (failed, due)));
        let nodes = self
            .fair
            .iter()
            .flat_map(|&state| memories.clone().map(move |(failed, due)| (state, failed, due)));
        let arena: BTreeSet<Node> =
            nodes.filter(|(state, failed, _)| *failed || !goal.contains(state)).collect();
        let meets = |(state, _, due): &Node| self.labels(state)[conditions[*due]];
        let forced = |node: &Node, target: &BTreeSet<Node>| {
            let (state, failed, due) = *node;
            let failed = failed || !hold.contains(&state);
            let due = (due + usize::from(meets(node))) % conditions.len();
            !self.can_force(group, &state, |next| !target.contains(&(*next, failed, due)))
        };
        let winning = settle(arena, |arena| {
            let again = arena.iter().copied().filter(|node| meets(node) && forced(node, arena));
            settle(again.collect(), |near: &BTreeSet<Node>| {
                let joins = |node: &Node| near.contains(node) || forced(node, near);
                arena.iter().copied().filter(joins).collect()
            })
        });
        self.such(|&state| winning.contains(&(state, false, 0)))
    }

    fn can_force(&self, group: usize, state: &Values, wanted: impl Fn(&Values) -> bool) -> bool {
        self.moves[state].iter().any(|(chosen, _)| self.replies(group, state, chosen).all(&wanted))
    }

    /// The fair states to which the group's part of a joint action may lead.
    pub fn replies(
        &self,
        group: usize,
        state: &Values,
        chosen: &Actions,
    ) -> impl Iterator<Item = &Values> {
        let same =
            self.moves[state].iter().filter(move |(other, _)| agree(GROUPS[group], chosen, other));
        same.flat_map(|(_, next)| next).filter(|next| self.fair.contains(*next))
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
            Who::Group(group) => self.can_force(group, state, |next| target.contains(next)),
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
            let cycle = beyond[state].iter().filter(|other| beyond[*other].contains(state));
            beyond[state].contains(state) && self.is_fair(cycle)
        };
        let cycles: Set = region.iter().copied().filter(on_fair_cycle).collect();
        region.iter().copied().filter(|state| !beyond[state].is_disjoint(&cycles)).collect()
    }
}

pub fn agree(group: &[usize], one: &Actions, other: &Actions) -> bool {
    group.iter().all(|&agent| one[agent] == other[agent])
}

fn settle<S: PartialEq>(set: S, next: impl Fn(&S) -> S) -> S {
    let after = next(&set);
    if after == set { set } else { settle(after, next) }
}

fn is_enabled(model: &Model, state: &Values, actions: &Actions) -> bool {
    model.agents.iter().zip(actions).all(|(agent, action)| {
        let mut lines = agent
            .protocol
            .iter()
            .filter(|(guard, _)| guard.holds(&model.domains, state, actions))
            .peekable();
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
            agent.evolution.iter().filter(|(_, guard)| guard.holds(&model.domains, state, actions))
        {
            rivals
                .entry(if model.single_assignment { assignments[0].0 } else { index })
                .or_default()
                .push(assignments);
        }
    }
    let fire = |mut next: Values, line: &[Assignment]| {
        for assignment in line {
            next[assignment.0] = assignment.code(&model.domains, state, actions)?;
        }
        Some(next)
    };
    let mut outcomes = vec![*state];
    for lines in rivals.values() {
        let each = |&next: &Values| lines.iter().filter_map(move |line| fire(next, line));
        outcomes = outcomes.iter().flat_map(each).collect::<Set>().into_iter().collect();
    }
    outcomes
}
