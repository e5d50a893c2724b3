//! Which variables each location has: all that it inherits, or only those that steer the run.

use super::{LocationId, Place, System, Variable};
use rustc_hash::FxHashSet;
use stepcheck_c::ir::{IntType, Scalar};
use stepcheck_solver::{Sort, Term, Terms};
use stepcheck_symex::{Draw, Part, Token};

impl Variable {
    pub(super) fn unnamed(terms: &Terms, term: Term) -> Self {
        let ty = match terms.sort(term) {
            Sort::Bool => Some(Scalar::Bool),
            Sort::Array { .. } => None,
            sort => Some(Scalar::Int(IntType { bits: 64, signed: true, ideal: sort == Sort::Int })),
        };
        Self { term, entry: term, name: String::new(), ty, part: Part::Number, source: None }
    }
}

impl System {
    /// What decides the way on from a location.
    fn conditions(&self, id: LocationId) -> Vec<Term> {
        let location = &self[id];
        let calls = location.skipped.iter().flat_map(|call| &call.values).copied();
        location.edges.iter().map(|edge| edge.guard).chain([location.gap]).chain(calls).collect()
    }

    /// A variable that a step mentions and did not make is older than the step: it becomes part of
    /// the state, handed on unchanged from where it was made. All others are the step's inputs.
    pub(super) fn inherit(&mut self) {
        let terms = self.walker.symex.terms.clone();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for id in (0..self.locations.len()).rev().map(LocationId) {
                let updates = self[id].edges.iter().flat_map(|edge| &edge.updates).copied();
                let reads = self[id].draws.iter().flat_map(|draw| match draw {
                    Draw::Read(read) => match read.token {
                        Token::Byte(value) | Token::Number { value, .. } => vec![read.ok, value],
                        _ => vec![read.ok],
                    },
                    _ => Vec::new(),
                });
                let mut used =
                    terms.variables(self.conditions(id).into_iter().chain(updates).chain(reads));
                used.retain(|&term| self[id].vars.iter().all(|var| var.term != term));
                let (older, inputs): (Vec<_>, _) =
                    used.into_iter().partition(|term| term.index() < self[id].own_terms.end);
                self.locations[id.0].inputs = inputs;
                changed |= !older.is_empty();
                for term in older {
                    let named = self
                        .locations
                        .iter()
                        .flat_map(|location| &location.vars)
                        .find(|var| var.term == term);
                    let variable =
                        named.cloned().unwrap_or_else(|| Variable::unnamed(&terms, term));
                    self.locations[id.0].vars.push(Variable {
                        source: None,
                        entry: term,
                        ..variable
                    });
                    let edges = self.locations.iter_mut().flat_map(|location| &mut location.edges);
                    edges.filter(|edge| edge.to == id).for_each(|edge| edge.updates.push(term));
                }
            }
        }
    }

    /// The same system with new variables at the `inner` locations, which hold what
    /// `values` had at the last visit to `head`. Also returns those variables.
    pub fn remembering(
        &self,
        head: LocationId,
        inner: &[LocationId],
        values: &[Term],
    ) -> (Self, Vec<Term>) {
        let (terms, mut system) = (self.terms(), self.clone());
        let memories: Vec<_> = values.iter().map(|&value| terms.var(terms.sort(value))).collect();
        for (id, location) in
            system.locations.iter_mut().enumerate().map(|(at, location)| (LocationId(at), location))
        {
            if inner.contains(&id) {
                location
                    .vars
                    .extend(memories.iter().map(|&memory| Variable::unnamed(terms, memory)));
            } else {
                // A jump into the middle of the loop brings arbitrary ones.
                location.inputs.extend(memories.iter().filter(|_| id != head));
            }
            for edge in location.edges.iter_mut().filter(|edge| inner.contains(&edge.to)) {
                edge.updates.extend(if id == head { values } else { &memories });
                edge.substituted.take();
            }
        }
        (system, memories)
    }

    /// The same system without the variables that no condition depends on.
    pub fn sliced(&self) -> Self {
        let terms = self.terms();
        let own = |id| match self[id].place {
            Place::Return(_) => self[id].vars.iter().map(|var| var.term).collect(),
            _ => terms.variables(self.conditions(id)).into_iter().collect(),
        };
        let mut needed: Vec<FxHashSet<Term>> = self.ids().map(own).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for edge in self.edges() {
                let updates = self[edge.to].vars.iter().zip(&edge.updates);
                let used = terms.variables(
                    updates
                        .filter(|(var, _)| needed[edge.to.0].contains(&var.term))
                        .map(|pair| *pair.1),
                );
                used.into_iter().for_each(|term| changed |= needed[edge.from.0].insert(term));
            }
        }
        let mut sliced = self.clone();
        for (location, own) in sliced.locations.iter_mut().zip(&needed) {
            location.vars.retain(|var| own.contains(&var.term));
            for edge in &mut location.edges {
                let mut vars = self[edge.to].vars.iter();
                edge.updates.retain(|_| {
                    vars.next().is_some_and(|var| needed[edge.to.0].contains(&var.term))
                });
            }
        }
        sliced.weigh();
        sliced
    }

    pub(super) fn weigh(&mut self) {
        for location in &mut self.locations {
            let roots =
                location.edges.iter().flat_map(|edge| edge.updates.iter().chain([&edge.guard]));
            location.cost = 2 + self.walker.symex.terms.subterms(roots.copied()).len() / 6;
        }
    }
}
