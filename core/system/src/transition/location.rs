//! The parts of a transition system: locations, their variables, and edges.

use crate::Fault;
use crate::summary::SkippedCall;
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use stepcheck_c::ir::{BlockId, Function, FunctionId, Scalar, VarId};
use stepcheck_solver::{Sort, Term, Terms};
use stepcheck_symex::executor::Point;
use stepcheck_symex::{Draw, Part, State, Trail};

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
    /// The cut point at the start of a block.
    pub fn at(function: FunctionId, block: BlockId) -> Self {
        if block == Function::ENTRY { Self::Call(function) } else { Self::Loop(function, block) }
    }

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
    /// Its value when the loop was entered, in terms of what went before. If the loop leaves it
    /// alone, that is `term`.
    pub entry: Term,
}

#[derive(Clone)]
pub struct Location {
    pub place: Place,
    pub point: Point,
    /// Which copy of its function it is in. See [`crate::summary`].
    pub(super) copy: usize,
    /// Locations may share a variable's term. Each has its own value for it all the same.
    pub vars: Vec<Variable>,
    /// The variables of the program that have but one value here.
    pub constants: Vec<Variable>,
    /// At a loop, all that the program holds, in terms of `vars` and of the past.
    pub state: Option<State>,
    /// Chosen afresh at each step.
    pub inputs: Vec<Term>,
    /// The program's choices on the way to the next location.
    pub draws: Vec<Draw>,
    pub edges: Vec<Edge>,
    /// When a step from here meets something that is not modelled.
    pub gap: Term,
    /// The work of one concrete step from here.
    pub cost: usize,
    /// How a step from here may fail a check. Only a system for safety has any.
    pub faults: Vec<Fault>,
    /// The positions, among all terms, of the variables that were made for this location. Those
    /// before them belong to the past, and those after them to the step.
    pub own_terms: Range<usize>,
    pub(super) skipped: Vec<SkippedCall>,
    /// The locations that a run passes before it first gets here, and on what condition.
    pub(super) history: Vec<(LocationId, Term)>,
    /// See [`System::instantiate`].
    pub(super) indices: OnceCell<Vec<Term>>,
    pub(super) instances: RefCell<FxHashMap<Term, Term>>,
}

#[derive(Clone)]
pub struct Edge {
    pub from: LocationId,
    pub to: LocationId,
    pub guard: Term,
    /// The new value of each variable of the target.
    pub updates: Vec<Term>,
    pub trail: Trail,
    /// Whether it enters the target's loop from outside, or is the first call of its function.
    pub is_entry: bool,
    pub(super) substituted: RefCell<FxHashMap<Term, Term>>,
}

impl Location {
    /// Whether its guards say on what condition it was entered, and what went before still holds.
    pub fn has_past(&self) -> bool {
        !self.history.is_empty()
    }

    pub(super) fn is_return_of(&self, call: &SkippedCall) -> bool {
        (self.place, self.copy) == (Place::Return(call.summary.function), call.summary.copy)
    }

    /// All that a step from here computes.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        let edges =
            self.edges.iter().flat_map(|edge| edge.updates.iter().copied().chain([edge.guard]));
        edges.chain([self.gap]).chain(self.faults.iter().map(|fault| fault.when))
    }
}

impl Variable {
    /// Its value as an unbounded integer, if it is a whole number.
    pub fn number(&self, terms: &Terms) -> Option<Term> {
        Some(terms.convert(self.term, self.ty?.int()?.signed, Sort::Int))
    }
}
