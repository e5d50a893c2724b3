//! Using what a question says about its inputs, before it is turned into gates.
//!
//! A question is a disjunction of *cases*, such as the times at which a check may fail. Where some
//! cases allow an input only a few values, as after a loop up to `n` that was unwound 8 times, they
//! are restated once for each value, and mostly fold away. Where all allow it only a range, it is
//! replaced by a term that has that range, which makes everything computed from it narrower.
//! Inputs of which only the order matters are made short as well.

mod graph;
mod order;
mod ranges;

use crate::{Op, Term, Terms, limits};
use graph::{Case, Graph, low_bits};
use ranges::Ranges;
use rustc_hash::FxHashMap;
use stepcheck_protocol::{Budget, Stop};

impl Terms {
    /// Replaces each question by an easier one that implies it, and can hold if it can.
    pub fn narrow(&self, questions: &mut [Term], budget: &Budget) -> Result<(), Stop> {
        if self.count() > limits::NARROWED_TERMS {
            return Ok(());
        }
        let mut cases = Vec::new();
        for (index, &question) in questions.iter().enumerate() {
            let is_or = |term| self.op(term) == Op::Or;
            let choices = self.subterms_until([question], |term| !is_or(term));
            let parts =
                choices.iter().flat_map(|&choice| self.node(choice).operands).chain([question]);
            cases.extend(
                parts.filter(|&part| !is_or(part) && part != Term::FALSE).map(|part| (index, part)),
            );
        }
        let mut graph = Graph::new(self, &cases);
        budget.spend_conflicts((graph.terms.len() / limits::GATES_PER_WORK_UNIT) as u64)?;
        if graph.cost < limits::NARROWED_COST {
            return Ok(());
        }
        if let Some(shortened) = order::narrow(self, &graph, &cases) {
            (graph, cases) = (Graph::new(self, &shortened), shortened);
        }
        let effort = graph.cost.min(limits::SPLIT_TERMS);
        let cases = Narrowing { terms: self, effort, budget }.narrow(
            cases,
            &graph,
            limits::SPLIT_INPUTS,
        )?;
        questions.fill(Term::FALSE);
        cases
            .into_iter()
            .for_each(|(index, case)| questions[index] = self.or(questions[index], case));
        Ok(())
    }
}

struct Narrowing<'a> {
    terms: &'a Terms,
    /// How many more terms may be restated for the sake of a split.
    effort: u64,
    budget: &'a Budget,
}

impl Narrowing<'_> {
    fn narrow(&mut self, cases: Vec<Case>, graph: &Graph, splits: u32) -> Result<Vec<Case>, Stop> {
        let terms = self.terms;
        let positions: Vec<usize> = cases.iter().map(|&(_, case)| graph.position(case)).collect();
        let (mut clamps, mut ties) = (FxHashMap::default(), vec![Term::TRUE; cases.len()]);
        let mut may_split = splits > 0;
        let mut ranges = Ranges::new(graph);
        for (bit, &input) in graph.inputs.iter().enumerate() {
            self.budget.spend_conflicts(
                graph.terms.len() as u64 / limits::GATES_PER_STEP / limits::STEPS_PER_WORK_UNIT,
            )?;
            ranges.turn_to(terms, bit);
            let has_few =
                |&index: &usize| ranges.allowed([positions[index]]).count() <= limits::SPLIT_VALUES;
            let mentioning = || {
                (0..cases.len()).filter(|&index| graph.mentions[positions[index]] >> bit & 1 == 1)
            };
            let few: Vec<usize> =
                mentioning().filter(|index| may_split && has_few(index)).collect();
            if !few.is_empty() {
                may_split = false;
                if let Some(narrowed) = self.split(&cases, graph, (input, &ranges), &few, splits)? {
                    return Ok(narrowed);
                }
            }
            let range = ranges.allowed(mentioning().map(|index| positions[index])).hull();
            if let Some(clamped) = range.and_then(|range| clamp(terms, input, range)) {
                clamps.insert(input, clamped);
                let tie = terms.eq(input, clamped);
                mentioning().for_each(|index| ties[index] = terms.and(ties[index], tie));
            }
        }
        if clamps.is_empty() {
            return Ok(cases);
        }
        let restate =
            |((index, case), tie)| (index, terms.and(tie, terms.substitute(case, &mut clamps)));
        Ok(cases.into_iter().zip(ties).map(restate).collect())
    }

    /// Restates the cases at the indices `few` for each value of the input, if that is cheaper.
    fn split(
        &mut self,
        cases: &[Case],
        graph: &Graph,
        (input, ranges): (Term, &Ranges),
        few: &[usize],
        splits: u32,
    ) -> Result<Option<Vec<Case>>, Stop> {
        let terms = self.terms;
        let position = |&index: &usize| graph.position(cases[index].1);
        let values = ranges.allowed(few.iter().map(position));
        if values.count() > limits::SPLIT_VALUES {
            return Ok(None);
        }
        let mut narrowed = Vec::new();
        for value in values.iter() {
            let constant = terms.like(input, value.into());
            let mut map = FxHashMap::from_iter([(input, constant)]);
            let restate =
                |&index: &usize| (cases[index].0, terms.substitute(cases[index].1, &mut map));
            let restated: Vec<Case> =
                few.iter().map(restate).filter(|&(_, case)| case != Term::FALSE).collect();
            self.budget.spend_conflicts((2 * map.len() / limits::GATES_PER_WORK_UNIT) as u64)?;
            let Some(effort) = self.effort.checked_sub(map.len() as u64) else { return Ok(None) };
            self.effort = effort;
            let (smaller, is_value) = (Graph::new(terms, &restated), terms.eq(input, constant));
            let restated = self.narrow(restated, &smaller, splits - 1)?;
            narrowed.extend(
                restated.into_iter().map(|(index, case)| (index, terms.and(is_value, case))),
            );
        }
        let others = (0..cases.len()).filter(|index| few.binary_search(index).is_err());
        let others: Vec<Case> = others.map(|index| cases[index]).collect();
        let smaller = Graph::new(terms, &others);
        narrowed.extend(self.narrow(others, &smaller, splits - 1)?);
        let after = Graph::new(terms, &narrowed).cost;
        Ok((after <= graph.cost).then_some(narrowed))
    }
}

/// A term that is always within the range, and equals `input` if that is. `None` if it would save
/// few bits.
fn clamp(terms: &Terms, input: Term, (least, most): (i64, i64)) -> Option<Term> {
    Some(terms.within(low_bits(terms, input, (least.into(), most.into()))?, least, most))
}
