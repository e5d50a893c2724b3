//! What C means as terms: expressions, instructions, memory and input, under either integer model.
//!
//! A [`Symex`] is the shared context and a [`State`] is one point of one or more runs. The
//! [`executor`] walks the control-flow graph with them, along all paths at once. Besides:
//!
//! - at a loop's head, to speak of any round: [`Symex::slots`], [`Symex::get`], [`Symex::set`];
//! - given a model of a path's guard: [`Symex::witness`].
//!
//! Terms allow every real run, unless [`State::inexact`] holds. They may allow more, as with `sin`,
//! so a run that they suggest must be replayed.

mod calls;
mod convert;
mod data;
pub mod executor;
mod expr;
mod files;
mod formatted;
mod host;
mod input;
mod instr;
mod join;
mod limits;
mod liveness;
mod math;
mod memory;
mod shared_vec;
mod slots;
mod value;
mod variables;
mod witness;

pub use data::Stride;
pub use data::{Draw, Read, Token, Trail};
pub use data::{Object, Storage};
pub use data::{ObjectId, Pointer, Target, Value};
pub use data::{Requirement, State};
pub use formatted::may_misuse_library;
pub use slots::{Part, Slot};

use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use stepcheck_c::ir::{MathFn, Program, Scalar, VarId};
use stepcheck_protocol::{IntModel, c::Checks};
use stepcheck_solver::{Sort, Term, Terms};

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub ints: IntModel,
    /// Decides whether the faults that need not end a run, such as overflow, do.
    pub checks: Checks,
    /// Whether to count the input that is left, which ranks a loop that reads. Otherwise a state
    /// only knows whether any is, which is cheaper.
    pub count_input: bool,
    /// Whether even a short array is one slot, rather than a slot for each element.
    pub keeps_arrays_whole: bool,
}

pub struct Symex {
    pub program: Rc<Program>,
    pub terms: Rc<Terms>,
    pub settings: Settings,
    /// Each variable's position among the statics, or among its function's locals.
    positions: Vec<u32>,
    liveness: Vec<OnceCell<data::Liveness>>,
    objects: RefCell<Vec<Rc<Object>>>,
    addresses: RefCell<data::Addresses>,
    encoding: RefCell<data::Encoding>,
    strides: RefCell<FxHashMap<Term, data::Stride>>,
    /// The results of functions that terms cannot express, so that equal calls agree.
    opaque_results: RefCell<FxHashMap<(MathFn, Term, Term), Term>>,
    /// The sets of `%[...]` met so far.
    scan_sets: RefCell<Vec<[bool; 256]>>,
    trails: RefCell<Vec<data::Link>>,
    /// The gaps that the operation in progress has met.
    raised: RefCell<Vec<(Gap, Term)>>,
    last_gap: Cell<Option<Gap>>,
    /// The pages of all objects, beyond each one's first.
    page_count: Cell<usize>,
    /// Whether a slot has been set, after which any number may be the address of anything.
    has_set_slots: Cell<bool>,
    /// How many files have been opened, and whether what happens to them counts as modelled.
    file_count: Cell<i64>,
    follows_files: Cell<bool>,
    journal: RefCell<Option<Vec<Write>>>,
}

/// Something that terms do not model, so that no proof about a run through it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// A function with no body may write to memory.
    UnknownFunction,
    /// Some uses of files, and formats that are not constants.
    HostFunction,
    /// A copy, a fill or a word of input that is longer than is followed.
    LongBlock,
    /// The bytes of an unbounded integer, or its conversion to or from a float.
    IdealBytes,
    /// A pointer that was given an arbitrary value may reach an object that the state lacks.
    UnknownObject,
    /// The bytes of a pointer that is kept in a large object.
    Address,
}

/// An assignment, as the journal keeps it.
#[derive(Clone, Debug)]
pub struct Write {
    pub place: Written,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Written {
    Var(VarId),
    Cell {
        object: ObjectId,
        offset: i64,
        size: u8,
    },
    /// Somewhere in an object too big to keep cell by cell; the value is its array.
    Object(ObjectId),
    /// The index of some element of the object that is still unset.
    Unset(ObjectId),
}

impl Symex {
    pub fn new(program: Rc<Program>, terms: Rc<Terms>, settings: Settings) -> Self {
        let mut positions = vec![0; program.vars.len()];
        let statics: Vec<VarId> = program.statics.iter().map(|item| item.var).collect();
        for vars in program.functions.iter().map(|function| &function.locals).chain([&statics]) {
            for (position, var) in (0..).zip(vars) {
                positions[var.index()] = position;
            }
        }
        let symex = Self {
            liveness: program.functions.iter().map(|_| OnceCell::new()).collect(),
            program,
            terms,
            settings,
            positions,
            objects: RefCell::default(),
            addresses: RefCell::default(),
            encoding: RefCell::default(),
            strides: RefCell::default(),
            opaque_results: RefCell::default(),
            scan_sets: RefCell::default(),
            trails: RefCell::default(),
            raised: RefCell::default(),
            last_gap: Cell::default(),
            page_count: Cell::default(),
            has_set_slots: Cell::default(),
            file_count: Cell::default(),
            follows_files: Cell::default(),
            journal: RefCell::default(),
        };
        symex.reserve_objects();
        symex
    }

    /// The sort of a value of this type; for a pointer, that of its offset.
    pub fn sort(&self, ty: Scalar) -> Sort {
        match ty {
            Scalar::Bool => Sort::Bool,
            Scalar::Int(int) if int.ideal && self.is_ideal() => Sort::Int,
            Scalar::Int(int) => Sort::Bits(int.bits),
            Scalar::F32 => Sort::Bits(32),
            Scalar::F64 => Sort::Bits(64),
            Scalar::Pointer => self.offset_sort(),
        }
    }

    /// The gap that was last added to some [`State::inexact`].
    pub fn last_gap(&self) -> Option<Gap> {
        self.last_gap.get()
    }

    /// From now on keeps every assignment for [`Self::take_journal`]. With rewriting off each also
    /// gets a label, so that it stays an equation of its own.
    pub fn start_journal(&self) {
        self.journal.replace(Some(Vec::new()));
    }

    pub fn take_journal(&self) -> Vec<Write> {
        self.journal.borrow_mut().as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn record(&self, place: Written, value: Value) -> Value {
        let Some(journal) = &mut *self.journal.borrow_mut() else { return value };
        let value = match value {
            Value::Term(term) if !self.terms.is_rewriting() => self.terms.label(term).into(),
            _ => value,
        };
        journal.push(Write { place, value: value.clone() });
        value
    }

    fn is_ideal(&self) -> bool {
        self.settings.ints == IntModel::Ideal
    }

    fn offset_sort(&self) -> Sort {
        if self.is_ideal() { Sort::Int } else { Sort::Bits(64) }
    }

    fn offset(&self, bytes: i64) -> Term {
        self.terms.number(self.offset_sort(), bytes.into())
    }

    fn raise(&self, gap: Gap, when: Term) {
        if when != Term::FALSE {
            self.raised.borrow_mut().push((gap, when));
        }
    }

    /// Ends a public operation.
    fn settle_gaps(&self, state: &mut State) {
        for (gap, when) in self.raised.borrow_mut().drain(..) {
            state.inexact = self.terms.or(state.inexact, when);
            self.last_gap.set(Some(gap));
        }
    }
}
