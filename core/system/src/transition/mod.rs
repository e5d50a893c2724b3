//! A program as a transition system: a *location* for each loop head, and an *edge* for all the
//! loop-free paths from one to the next.
//!
//! Given values for its variables and inputs, a location has at most one way on; with none, the
//! run ends. The exception is a call of a summarised function, such as a recursive one. It is both
//! an edge into the function and, in case it returns, a step over it, whose result is limited only
//! by the invariant of the function's [`Place::Return`].
//!
//! A system for safety also remembers the past. The values that were made before a loop was entered
//! keep their names, the guards of its edges repeat the condition on which it was entered, and the
//! invariants of earlier loops still hold of the values that those ended with. So what one loop has
//! established need not be guessed again for the next.

mod build;
mod cycles;
mod location;
mod premises;
mod scope;
mod show;

pub use cycles::Cycle;
pub use location::{Edge, Location, LocationId, Place, Variable};
pub use premises::{Premise, element_size, index_of, instantiate, read_indices};
pub use show::{index_name, name_by_pointer, operands, show, show_claim};

use crate::{Walker, limits};
use std::rc::Rc;
use stepcheck_solver::{Op, Term, Terms};

#[derive(Clone)]
pub struct System {
    pub walker: Rc<Walker>,
    pub locations: Vec<Location>,
    pub cycles: Vec<Cycle>,
    /// The input of the first step that says how much standard input there is.
    pub input_length: Term,
    /// For each sort of index a variable that no step mentions. An invariant that does is about
    /// every index.
    pub any_index: [Term; 3],
}

impl std::ops::Index<LocationId> for System {
    type Output = Location;

    fn index(&self, id: LocationId) -> &Location {
        &self.locations[id.0]
    }
}

impl System {
    pub fn terms(&self) -> &Terms {
        &self.walker.symex.terms
    }

    pub fn ids(&self) -> impl Iterator<Item = LocationId> + use<> {
        (0..self.locations.len()).map(LocationId)
    }

    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.locations.iter().flat_map(|location| &location.edges)
    }

    /// What `term`, over the variables of an edge's target, is in terms of its source.
    pub fn after(&self, edge: &Edge, term: Term) -> Term {
        let mut map = edge.substituted.borrow_mut();
        if map.is_empty() {
            map.extend(
                self[edge.to].vars.iter().map(|var| var.term).zip(edge.updates.iter().copied()),
            );
        }
        self.terms().substitute(term, &mut map)
    }

    pub fn edges_within<'a>(&'a self, ids: &'a [LocationId]) -> impl Iterator<Item = &'a Edge> {
        ids.iter().flat_map(|&id| &self[id].edges).filter(|edge| ids.contains(&edge.to))
    }

    /// A condition on the variables of `id` without which no edge stays within a cycle.
    pub fn may_stay(&self, id: LocationId, cycle: &Cycle) -> Term {
        let terms = self.terms();
        let needs = |edge: &Edge| {
            let conjuncts = std::iter::successors(Some(vec![edge.guard]), |parts| {
                let split: Vec<_> = parts
                    .iter()
                    .flat_map(|&part| match terms.operands_of(Op::And, part) {
                        Some([left, right, _]) => vec![left, right],
                        None => vec![part],
                    })
                    .collect();
                (split.len() > parts.len()).then_some(split)
            });
            let parts = conjuncts
                .take_while(|parts| parts.len() <= limits::CONJUNCTS)
                .last()
                .unwrap_or_default();
            terms.all(parts.into_iter().filter(|&part| self.is_over(id, part)))
        };
        terms.any(self[id].edges.iter().filter(|edge| cycle.contains(edge.to)).map(needs))
    }

    /// That no call is stepped over, so that a step from `id` is a real one.
    pub fn is_exact(&self, id: LocationId) -> Term {
        self.terms().not(self.terms().any(self[id].skipped.iter().map(|call| call.returned)))
    }

    /// Whether `term` mentions only the variables of a location. In a system for safety, those of
    /// the past count too.
    pub fn is_over(&self, id: LocationId, term: Term) -> bool {
        self.terms().variables([term]).iter().all(|&used| self.has_variable(id, used))
    }

    /// As [`Self::is_over`], but it may also speak of [`Self::any_index`].
    pub fn may_assume(&self, id: LocationId, term: Term) -> bool {
        let is_allowed = |used: Term| self.any_index.contains(&used) || self.has_variable(id, used);
        self.terms().variables([term]).into_iter().all(is_allowed)
    }

    fn has_variable(&self, id: LocationId, variable: Term) -> bool {
        let location = &self[id];
        self.is_for_safety()
            && variable.index() < location.own_terms.start
            && !self.any_index.contains(&variable)
            || location.vars.iter().any(|var| var.term == variable)
    }

    pub fn is_for_safety(&self) -> bool {
        self.walker.is_for_safety
    }
}
