//! A symbolic state: the variables as terms over the inputs, and the condition on those inputs.

use super::{Automaton, Edge, Names};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use stepcheck_solver::{Term, Terms};

#[derive(Clone, Default)]
pub struct Symbolic {
    /// A variable that is missing holds itself.
    pub values: BTreeMap<Term, Term>,
    /// The path condition.
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Condition {
    pub holds: Term,
    /// That there is no other fault is never shown.
    pub is_shown: bool,
}

impl Symbolic {
    pub fn value(&self, var: Term) -> Term {
        self.values.get(&var).copied().unwrap_or(var)
    }

    /// What a term over the variables is in this state.
    pub fn evaluate(&self, terms: &Terms, term: Term) -> Term {
        terms.substitute(term, &mut self.values.iter().map(|(&var, &value)| (var, value)).collect())
    }

    pub fn path_condition(&self) -> Vec<Term> {
        self.conditions.iter().map(|condition| condition.holds).collect()
    }

    pub fn assume(&mut self, holds: Term, is_shown: bool) {
        self.conditions.extend((holds != Term::TRUE).then_some(Condition { holds, is_shown }));
    }

    /// Takes an edge with new inputs. Returns what its variables and inputs stood for.
    pub fn take(&mut self, terms: &Terms, edge: &Edge, names: &mut Names) -> FxHashMap<Term, Term> {
        let mut before: FxHashMap<_, _> =
            self.values.iter().map(|(&var, &value)| (var, value)).collect();
        // A witness knows the contents of a new array by their variable, so that must stay.
        let is_scalar =
            |input: &&Term| !matches!(terms.sort(**input), stepcheck_solver::Sort::Array { .. });
        before.extend(
            edge.inputs.iter().filter(is_scalar).map(|&input| (input, names.version(terms, input))),
        );
        self.assume(terms.substitute(edge.test, &mut before), true);
        self.assume(terms.substitute(edge.no_fault, &mut before), false);
        for &(var, value) in &edge.updates {
            self.values.insert(var, terms.substitute(value, &mut before));
        }
        before
    }

    /// How many conditions two states have in common, from before their paths parted.
    pub fn shared_conditions(&self, other: &Self) -> usize {
        self.conditions
            .iter()
            .zip(&other.conditions)
            .take_while(|(ours, theirs)| ours == theirs)
            .count()
    }

    /// The exact join: a variable on which the two differ becomes `c ? ours : theirs`.
    pub fn join(&self, terms: &Terms, other: &Self) -> Self {
        let shared = self.shared_conditions(other);
        let rests = [self, other].map(|state| &state.conditions[shared..]);
        let all = |rest: &[Condition], only_shown: bool| {
            terms
                .all(rest.iter().filter(|each| each.is_shown || !only_shown).map(|each| each.holds))
        };
        let is_ours = match rests.map(<[Condition]>::first) {
            [Some(ours), Some(theirs)] if terms.not(ours.holds) == theirs.holds => ours.holds,
            _ => all(rests[0], false),
        };
        let choice = |&var| (var, terms.ite(is_ours, self.value(var), other.value(var)));
        let values = self.values.keys().chain(other.values.keys()).map(choice).collect();
        let mut joined = Self { values, conditions: self.conditions[..shared].to_vec() };
        let [shown, whole] =
            [true, false].map(|only_shown| terms.any(rests.map(|rest| all(rest, only_shown))));
        joined.assume(shown, true);
        joined.assume(if whole == shown { Term::TRUE } else { whole }, false);
        joined
    }
}

impl Automaton {
    /// The state at the start, in which a parameter `n` is `n₀`.
    pub fn start(&self, names: &mut Names) -> Symbolic {
        let first = |var: &super::Variable| (var.term, names.version(self.terms(), var.term));
        Symbolic { values: self.shown_at(Self::START).map(first).collect(), conditions: Vec::new() }
    }

    /// Follows all paths from some nodes to the next loop heads and failures, joining them as they meet.
    pub fn round(
        &self,
        from: &BTreeMap<usize, Symbolic>,
        names: &mut Names,
    ) -> BTreeMap<usize, Symbolic> {
        let (terms, mut waiting, mut arrived) =
            (self.terms(), from.clone(), BTreeMap::<usize, Symbolic>::new());
        while let Some((node, state)) = waiting.pop_first() {
            for edge in self.outgoing(node).filter(|edge| self.nodes[edge.to].may_fail) {
                let mut next = state.clone();
                next.take(terms, edge, names);
                if next.path_condition().contains(&Term::FALSE) {
                    continue;
                }
                let stops = self.nodes[edge.to].head.is_some()
                    || edge.goes_round()
                    || self.is_failure(edge.to);
                let states = if stops { &mut arrived } else { &mut waiting };
                let joined = states.get(&edge.to).map(|other| other.join(terms, &next));
                states.insert(edge.to, joined.unwrap_or(next));
            }
        }
        arrived
    }
}
