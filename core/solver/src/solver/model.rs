//! From the values of the circuit's inputs to a model.
//!
//! Each read of an array variable is an input of its own. That reads of one element agree is only
//! asserted when a would-be model shows the need.

use super::{Outcome, Solver};
use crate::circuit::Wire;
use crate::cone::{Cone, Sample};
use crate::{Model, Op, Sort, Term, Terms, Value, limits};
use rustc_hash::FxHashMap;
use stepcheck_protocol::Stop;

impl Solver {
    /// A sample is no model if two reads of one array element differ in it.
    pub(super) fn sampled(
        &self,
        terms: &Terms,
        assumptions: &[Term],
        sample: &Sample,
    ) -> Option<Outcome> {
        self.model(terms, assumptions, &|wire| sample.contains(&wire.gate())).ok().map(Outcome::Sat)
    }

    /// Reads the inputs' values. If two reads of one array element differ there is no model, but
    /// lemmas that say that they may not.
    pub(super) fn model(
        &self,
        terms: &Terms,
        assumptions: &[Term],
        input: &dyn Fn(Wire) -> bool,
    ) -> Result<Model, Vec<Term>> {
        let value = |term: Term, read: &dyn Fn(Wire) -> bool| {
            let word = self.blaster.word(term).unwrap_or_default();
            let bits = word.iter().rev().fold(0, |bits, &wire| bits << 1 | u128::from(read(wire)));
            if terms.sort(term) == Sort::Bool { Value::Bool(bits == 1) } else { Value::Bits(bits) }
        };
        let mut model = Model::default();
        let reads =
            self.blaster.inputs.iter().filter_map(|&term| terms.operands_of(Op::Select, term));
        let indices: Vec<Wire> =
            reads.filter_map(|[_, index, _]| self.blaster.word(index)).flatten().copied().collect();
        let cone = Cone::new(&self.blaster.circuit, &indices);
        let mut outputs = cone.blank_outputs();
        for &position in &cone.inputs {
            outputs[position][0] = input(Wire::of_gate(cone.sources[position] as usize)).into();
        }
        cone.run(&mut outputs);
        let mut lemmas = Vec::new();
        let mut first_reads = FxHashMap::default();
        for &term in &self.blaster.inputs {
            let element = value(term, input);
            let Some([array, index, _]) = terms.operands_of(Op::Select, term) else {
                model.scalars.insert(term, element);
                continue;
            };
            let place = (array, value(index, &|wire| cone.value(&outputs, wire, 0)));
            let first = *first_reads.entry(place.clone()).or_insert(term);
            if *model.elements.entry(place).or_insert_with(|| element.clone()) != element {
                let same_index = terms.eq(index, terms.node(first).operands[1]);
                lemmas.push(terms.implies(same_index, terms.eq(term, first)));
            }
        }
        // The model has the first of each element's values, which may do as well.
        let mut values = model.evaluator(terms);
        let mut goals = self
            .asserted
            .iter()
            .map(|&(term, _)| term)
            .chain(self.pending.iter().chain(assumptions).copied());
        if lemmas.is_empty() || goals.all(|goal| values.holds(goal)) {
            Ok(model)
        } else {
            Err(lemmas)
        }
    }

    /// Asserts now what the solver otherwise adds on demand, that reads of one array element agree,
    /// so that the clauses stand on their own.
    pub fn tie_array_reads(&mut self, terms: &Terms) -> Result<(), Stop> {
        let reads = self
            .blaster
            .inputs
            .iter()
            .filter_map(|&term| Some((term, terms.operands_of(Op::Select, term)?)));
        let reads: Vec<_> = reads.collect();
        for (count, &(read, [array, index, _])) in reads.iter().enumerate() {
            if terms.count() > limits::TERMS {
                return Err(Stop::Size);
            }
            for &(earlier, [_, earlier_index, _]) in
                reads[..count].iter().filter(|(_, [other, ..])| *other == array)
            {
                self.pending
                    .push(terms.implies(terms.eq(index, earlier_index), terms.eq(read, earlier)));
            }
        }
        Ok(())
    }
}
