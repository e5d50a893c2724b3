//! The first few steps of a transition system as terms, with all paths joined.

use crate::{LocationId, Place, System};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use stepcheck_solver::{Model, Sort, Term};

/// The runs that are at one location after some number of steps.
struct Visit {
    reached: Term,
    /// The terms for the location's variables and inputs at this step, and for what was made of them.
    map: FxHashMap<Term, Term>,
}

pub struct Unrolling<'s> {
    system: &'s System,
    steps: Vec<BTreeMap<LocationId, Visit>>,
}

impl<'s> Unrolling<'s> {
    /// Starts at `id`, with its variables as they are.
    pub fn new(system: &'s System, id: LocationId) -> Self {
        let mut unrolling = Self { system, steps: Vec::new() };
        let visit =
            unrolling.visit(id, Term::TRUE, system[id].vars.iter().map(|var| var.term).collect());
        unrolling.steps.push([(id, visit)].into());
        unrolling
    }

    fn visit(&self, id: LocationId, reached: Term, values: Vec<Term>) -> Visit {
        let (location, terms) = (&self.system[id], self.system.terms());
        let inputs = location.inputs.iter().map(|&input| (input, terms.var(terms.sort(input))));
        Visit {
            reached,
            map: location.vars.iter().map(|var| var.term).zip(values).chain(inputs).collect(),
        }
    }

    /// How many steps have been taken.
    pub fn depth(&self) -> usize {
        self.steps.len() - 1
    }

    /// Where a run may be after `step` steps, and when.
    pub fn reached(&self, step: usize) -> Vec<(LocationId, Term)> {
        self.steps[step].iter().map(|(id, visit)| (*id, visit.reached)).collect()
    }

    /// `term`, over the variables and inputs of a location that is reached at that step.
    pub fn at(&mut self, step: usize, id: LocationId, term: Term) -> Term {
        let visit = self.steps[step].get_mut(&id).expect("the location is reached");
        self.system.terms().substitute(term, &mut visit.map)
    }

    /// Takes one more step, to the locations that `allowed` accepts, on which `premise` holds.
    /// The premise must leave at most one edge open.
    pub fn extend(
        &mut self,
        allowed: impl Fn(LocationId) -> bool,
        premise: impl Fn(LocationId) -> Term,
    ) {
        let (system, terms, step) = (self.system, self.system.terms(), self.depth());
        let mut next = BTreeMap::<LocationId, (Term, Vec<Term>)>::new();
        for (id, reached) in self.reached(step) {
            let edges = system[id].edges.iter();
            for edge in edges.filter(|edge| {
                allowed(edge.to) && !matches!(system[edge.to].place, Place::Return(_))
            }) {
                let taken =
                    terms.and(reached, self.at(step, id, terms.and(edge.guard, premise(id))));
                if taken == Term::FALSE {
                    continue;
                }
                // A value that has exploded becomes arbitrary, which only adds runs.
                let tamed = |value| {
                    if system.walker.growth.is_excessive(terms, value) {
                        terms.var(terms.sort(value))
                    } else {
                        value
                    }
                };
                let values: Vec<_> =
                    edge.updates.iter().map(|&update| tamed(self.at(step, id, update))).collect();
                let joined = match next.remove(&edge.to) {
                    Some((other, others)) => {
                        let choices = values
                            .into_iter()
                            .zip(others)
                            .map(|(own, other)| terms.ite(taken, own, other));
                        (terms.or(other, taken), choices.collect())
                    }
                    None => (taken, values),
                };
                next.insert(edge.to, joined);
            }
        }
        let visits = next
            .into_iter()
            .map(|(id, (reached, values))| (id, self.visit(id, reached, values)))
            .collect();
        self.steps.push(visits);
    }

    /// The inputs of each of the first `count` steps of the run that `model` describes.
    pub fn choices(&self, model: &Model, count: usize) -> Vec<Model> {
        let terms = self.system.terms();
        let mut values = model.evaluator(terms);
        let inputs_of = |visits: &BTreeMap<LocationId, Visit>| {
            let (id, visit) = visits.iter().find(|(_, visit)| values.holds(visit.reached))?;
            let mut choices = Model::default();
            for &input in &self.system[*id].inputs {
                let copy = visit.map[&input];
                if matches!(terms.sort(input), Sort::Array { .. }) {
                    let elements = model.elements.iter().filter(|((array, _), _)| *array == copy);
                    choices.elements.extend(
                        elements.map(|((_, index), value)| ((input, index.clone()), value.clone())),
                    );
                } else {
                    choices.scalars.insert(input, values.value(copy));
                }
            }
            Some(choices)
        };
        self.steps[..count].iter().map_while(inputs_of).collect()
    }
}
