//! A program as a transition system: a *location* for each loop head, and an *edge* for all the
//! loop-free paths from one to the next.
//!
//! Given values for its variables and inputs, a location has at most one way on; with none, the
//! run ends. The exception is a call of a summarised function, such as a recursive one. It is both an edge into the function and,
//! in case it returns, a step over it, whose result is limited only by the invariant of the
//! function's [`Place::Return`].

mod build;
mod cycles;
mod scope;

pub use cycles::Cycle;

use crate::walker::SkippedCall;
use crate::{Point, Walker, limits};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use stepcheck_c::ir::{BlockId, FunctionId, Scalar, VarId};
use stepcheck_solver::{Op, Sort, Term, Terms};
use stepcheck_symex::{Draw, Part, Trail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocationId(pub usize);

impl LocationId {
    pub const START: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Start,
    Loop(FunctionId, BlockId),
    /// The entry of a summarised function.
    Call(FunctionId),
    /// Its arguments, paired with its result.
    Return(FunctionId),
}

impl Place {
    pub fn function(self) -> Option<FunctionId> {
        match self {
            Self::Start => None,
            Self::Loop(function, _) | Self::Call(function) | Self::Return(function) => {
                Some(function)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub term: Term,
    /// Empty for a value from the past that no variable of the program holds.
    pub name: String,
    pub ty: Option<Scalar>,
    pub part: Part,
    /// The plain variable that it is.
    pub source: Option<VarId>,
}

#[derive(Clone)]
pub struct Location {
    pub place: Place,
    point: Point,
    /// Locations may share a variable's term. Each has its own value for it all the same.
    pub vars: Vec<Variable>,
    /// The variables of the program that have but one value here.
    pub constants: Vec<Variable>,
    /// Chosen afresh at each step.
    pub inputs: Vec<Term>,
    /// The program's choices on the way to the next location.
    pub draws: Vec<Draw>,
    pub edges: Vec<Edge>,
    /// When a step from here meets something that is not modelled.
    pub gap: Term,
    /// The work of one concrete step from here.
    pub cost: usize,
    skipped: Vec<SkippedCall>,
}

#[derive(Clone)]
pub struct Edge {
    pub from: LocationId,
    pub to: LocationId,
    pub guard: Term,
    /// The new value of each variable of the target.
    pub updates: Vec<Term>,
    pub trail: Trail,
    substituted: RefCell<FxHashMap<Term, Term>>,
}

#[derive(Clone)]
pub struct System {
    pub walker: Rc<Walker>,
    pub locations: Vec<Location>,
    pub cycles: Vec<Cycle>,
    /// The input of the first step that says how much standard input there is.
    pub input_length: Term,
}

impl std::ops::Index<LocationId> for System {
    type Output = Location;

    fn index(&self, id: LocationId) -> &Location {
        &self.locations[id.0]
    }
}

impl Variable {
    /// Its value as an unbounded integer, if it is a whole number.
    pub fn number(&self, terms: &Terms) -> Option<Term> {
        Some(terms.convert(self.term, self.ty?.int()?.signed, Sort::Int))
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

    fn summary_of(&self, call: &SkippedCall) -> Option<LocationId> {
        self.ids().find(|&id| self[id].place == Place::Return(call.function))
    }

    /// The locations whose facts bear on a step from `id`: itself, and the returns of its calls.
    pub fn informants(&self, id: LocationId) -> impl Iterator<Item = LocationId> {
        self[id].skipped.iter().filter_map(|call| self.summary_of(call)).chain([id])
    }

    /// What `facts` say of a step from `id`: its own, and those of each call that it steps over.
    /// Beside each is the location and the position from which it comes.
    pub fn premises(
        &self,
        id: LocationId,
        facts: &[Vec<Term>],
    ) -> Vec<(Term, (LocationId, usize))> {
        let terms = self.terms();
        let mut premises: Vec<_> =
            facts[id.0].iter().enumerate().map(|(at, &fact)| (fact, (id, at))).collect();
        for call in &self[id].skipped {
            let Some(summary) = self.summary_of(call) else { continue };
            let mut map = self[summary]
                .vars
                .iter()
                .map(|var| var.term)
                .zip(call.values.iter().copied())
                .collect();
            for (at, &fact) in facts[summary.0].iter().enumerate() {
                premises.push((
                    terms.implies(call.returned, terms.substitute(fact, &mut map)),
                    (summary, at),
                ));
            }
        }
        premises
    }

    /// The terms of [`Self::premises`], followed by `more`.
    pub fn given(&self, id: LocationId, facts: &[Vec<Term>], more: &[Term]) -> Vec<Term> {
        self.premises(id, facts)
            .into_iter()
            .map(|premise| premise.0)
            .chain(more.iter().copied())
            .collect()
    }

    /// Whether `term` mentions only the variables of a location.
    pub fn is_over(&self, id: LocationId, term: Term) -> bool {
        self.terms()
            .variables([term])
            .iter()
            .all(|&used| self[id].vars.iter().any(|var| var.term == used))
    }
}
