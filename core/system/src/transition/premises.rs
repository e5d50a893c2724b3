//! What invariants say about one step: those of its location, of the locations in its past, and
//! of the calls that it steps over.

use super::{LocationId, System};
use crate::limits;
use crate::summary::SkippedCall;
use rustc_hash::FxHashMap;
use stepcheck_solver::{Op, Term};

/// A condition, beside the location and the position of the fact from which it comes.
pub type Premise = (Term, (LocationId, usize));

impl System {
    fn summary_of(&self, call: &SkippedCall) -> Option<LocationId> {
        self.ids().find(|&id| self[id].is_return_of(call))
    }

    /// For a [`Place::Return`], the value of each of its variables at each call that is stepped over.
    pub fn calls_of(&self, id: LocationId) -> impl Iterator<Item = &[Term]> {
        let calls = self.locations.iter().flat_map(|location| &location.skipped);
        calls.filter(move |call| self[id].is_return_of(call)).map(|call| &call.values[..])
    }

    /// The location and those in its past, with the condition on which a run has passed each.
    fn passed(&self, id: LocationId) -> impl Iterator<Item = (LocationId, Term)> {
        [(id, Term::TRUE)].into_iter().chain(self[id].history.iter().copied())
    }

    /// The locations whose facts bear on a step from `id`.
    pub fn informants(&self, id: LocationId) -> impl Iterator<Item = LocationId> {
        self.passed(id).flat_map(|(id, _)| {
            let calls = self[id].skipped.iter();
            calls.filter_map(|call| self.summary_of(call)).chain([id])
        })
    }

    /// What `facts`, a list for each location, say of a step from `id`.
    pub fn premises(&self, id: LocationId, facts: &[Vec<Term>]) -> Vec<Premise> {
        let (terms, mut premises) = (self.terms(), Vec::new());
        for (passed, when) in self.passed(id) {
            for (at, &fact) in facts[passed.0].iter().enumerate() {
                premises.push((terms.implies(when, self.instantiate(id, fact)), (passed, at)));
            }
            for call in &self[passed].skipped {
                let Some(summary) = self.summary_of(call) else { continue };
                let vars = self[summary].vars.iter().map(|var| var.term);
                let mut map = vars.zip(call.values.iter().copied()).collect();
                for (at, &fact) in facts[summary.0].iter().enumerate() {
                    let promise = terms.implies(call.returned, terms.substitute(fact, &mut map));
                    premises.push((terms.implies(when, promise), (summary, at)));
                }
            }
        }
        premises
    }

    /// The terms of [`Self::premises`], followed by `more`.
    pub fn given(&self, id: LocationId, facts: &[Vec<Term>], more: &[Term]) -> Vec<Term> {
        let premises = self.premises(id, facts).into_iter().map(|premise| premise.0);
        premises.chain(more.iter().copied()).collect()
    }

    /// A fact about every index, such as `k < i → a[k] == 0`, as quantifier-free solvers can use
    /// it: for `k` itself, and for each index that a step from `id` reads. Any choice of those
    /// would be sound.
    fn instantiate(&self, id: LocationId, fact: Term) -> Term {
        let (terms, indices) = (self.terms(), self[id].indices.get_or_init(|| self.indices(id)));
        if indices.is_empty() {
            return fact;
        }
        *self[id].instances.borrow_mut().entry(fact).or_insert_with(|| {
            let variables = terms.variables([fact]);
            let Some(&any) = self.any_index.iter().find(|any| variables.contains(any)) else {
                return fact;
            };
            let fitting = indices.iter().filter(|&&index| terms.sort(index) == terms.sort(any));
            let at = |&index| terms.substitute(fact, &mut FxHashMap::from_iter([(any, index)]));
            terms.all(fitting.take(limits::INSTANCES).map(at).chain([fact]))
        })
    }

    /// The indices at which a step reads arrays, the latest first. Terms give them as byte offsets.
    fn indices(&self, id: LocationId) -> Vec<Term> {
        let (terms, mut indices) = (self.terms(), Vec::new());
        for read in terms.subterms(self[id].terms()) {
            let Some([_, offset, _]) = terms.operands_of(Op::Select, read) else { continue };
            if let Some(bytes) = terms.as_signed(offset) {
                let size = if terms.width(read) >= 8 { terms.width(read) / 8 } else { 4 };
                indices.extend(self.any_index.map(|any| terms.like(any, bytes / i128::from(size))));
                continue;
            }
            let index = terms.operands_of(Op::Mul, offset).map_or(offset, |product| product[0]);
            indices.extend(self.any_index.map(|any| terms.convert(index, true, terms.sort(any))));
            indices.extend(terms.variables([offset]));
        }
        indices.sort_unstable_by(|first, second| second.cmp(first));
        indices.dedup();
        indices
    }
}
