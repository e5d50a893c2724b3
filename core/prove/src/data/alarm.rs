//! What is shown beside an alarm: a failing state that the abstract values allow, and real states.

use super::Analysis;
use crate::automaton::{Edge, Variable};
use crate::small::Solution;
use crate::subject::Subject;
use crate::{failure, limits, runs};
use std::collections::BTreeMap;
use stepcheck_linear::Decider;
use stepcheck_protocol::Budget;
use stepcheck_protocol::proofs::DataDeed;

impl Analysis<'_> {
    /// `edge` leads to a failure.
    pub(super) fn alarm(&self, subject: &Subject, edge: &Edge, budget: &Budget) -> DataDeed {
        let budget = budget.afresh(limits::POLISH_WORK);
        DataDeed::Alarm { allowed: self.allowed(edge, &budget), seen: self.seen(subject, edge) }
    }

    fn row(&self, node: usize, mut text: impl FnMut(&Variable) -> Option<String>) -> Vec<String> {
        let is_known = |var: &Variable| {
            self.is_in_scope(node, var)
                && self.states[node].as_ref().is_some_and(|state| state.0.contains_key(&var.term))
        };
        self.shown()
            .map(|var| is_known(var).then(|| text(var)).flatten().unwrap_or_default())
            .collect()
    }

    fn allowed(&self, edge: &Edge, budget: &Budget) -> Option<Vec<String>> {
        let (terms, state) = (self.automaton.terms(), self.states[edge.from].as_ref()?);
        // If the failure is about an array, these numbers would not show it.
        let is_listed = |term| self.shown().any(|var| var.term == term);
        if !terms.variables([edge.test]).into_iter().all(is_listed) {
            return None;
        }
        let known = self.numbers.iter().filter_map(|var| {
            Some(state.0.get(&var.term)?.conditions(terms, var.term, var.signedness()?))
        });
        let conditions: Vec<_> = known.flatten().chain([edge.test]).collect();
        let mut decider = Decider::new(terms);
        let model = decider.check(&conditions, budget).model()?;
        let model =
            Solution::new(terms, &mut decider, &conditions, model, budget).with_small_numbers();
        let mut values = model.evaluator(terms);
        Some(
            self.row(edge.from, |var| {
                Some(self.automaton.value_text(var, var.term, &mut values, 0))
            }),
        )
    }

    /// They differ in the variables that the assertion is about.
    fn seen(&self, subject: &Subject, edge: &Edge) -> Vec<Vec<String>> {
        let (asserted, mut seen) = (self.automaton.terms().variables([edge.test]), BTreeMap::new());
        runs::at_assertions(subject, |span, machine| {
            if span == self.automaton.span(edge.to) {
                let row = self.row(edge.from, |var| failure::text(machine, var.slot.var?));
                let about = self.shown().zip(&row).filter(|(var, _)| asserted.contains(&var.term));
                let numbers = about.map(|(_, text)| text.parse::<i128>().ok());
                seen.entry(Vec::from_iter(numbers)).or_insert(row);
            }
            seen.len() == limits::STATES_SEEN
        });
        seen.into_values().collect()
    }
}
