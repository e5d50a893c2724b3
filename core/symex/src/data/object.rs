//! Objects, and what they hold.

use super::pages::Pages;
use super::{Pointer, Shape, Stride};
use crate::ObjectId;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use stepcheck_c::ir::{FunctionId, Site, TypeId, VarId};
use stepcheck_solver::{Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    None,
    Function(FunctionId),
    Var(VarId),
    /// A variable that may not be written, such as a string literal.
    Constant(VarId),
    /// Allocated by this instruction.
    Heap(Site),
    /// From `alloca`, or from the world outside.
    Stack,
}

/// What is the same of an object in every state.
pub struct Object {
    pub storage: Storage,
    /// In bytes.
    pub size: Term,
    /// Its type, or a guess at the type of its elements.
    pub ty: Option<TypeId>,
    /// What it holds to start with.
    pub(crate) initial: Background,
    /// The bytes to an element of the background.
    pub(crate) grain: u8,
    /// Whether the background may hold a pointer into some object.
    pub(crate) holds_addresses: Cell<bool>,
    /// The most pages of cells that any state has given it.
    pub(crate) pages: Cell<usize>,
    /// Under the ideal model, how the background has been accessed.
    pub(crate) accesses: RefCell<Vec<(Stride, Shape)>>,
    /// Where the background has been given pointers, and where numbers have been read from it.
    pub(crate) exposures: RefCell<Vec<(Stride, Shape)>>,
    /// The first object that was made after this one may have ended, and so may lie where it did.
    pub(crate) first_heir: Cell<ObjectId>,
}

impl Object {
    /// The array term of its first contents, by byte offset.
    pub fn initial_contents(&self) -> Term {
        self.initial.bits
    }
}

#[derive(Clone, Default)]
pub enum Presence {
    /// No run of this state has made it, so none can point to it.
    #[default]
    Unborn,
    Ended,
    Present(Rc<Contents>),
}

#[derive(Clone)]
pub struct Contents {
    /// Whether it has not ended, in the runs that made it.
    pub live: Term,
    /// Whether it is a heap block that was made and not freed.
    pub allocated: Term,
    /// By offset. They do not overlap.
    pub cells: Pages,
    pub background: Background,
    pub unset: Unset,
}

/// See [`crate::memory`]'s `unset`.
#[derive(Clone)]
pub struct Unset {
    /// Of some element that is still unset, counted in the object's grain.
    pub index: Term,
    /// Bytes that are set in every run. Most reads need no more than this.
    pub surely_set: Rc<rangemap::RangeSet<i64>>,
}

impl Contents {
    /// The cells that share a byte with `start..end`.
    pub fn overlapping(&self, start: i64, end: i64) -> impl Iterator<Item = (i64, &super::Cell)> {
        let near = self.cells.range(start.saturating_sub(7)..end.max(start));
        near.filter(move |(offset, cell)| offset.saturating_add(cell.size.into()) > start)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Background {
    pub bits: Term,
    /// Under the ideal model, the unbounded integers, each at the offset of its first byte.
    pub integers: Option<Term>,
}

impl Background {
    pub fn join(self, terms: &Terms, condition: Term, other: Self) -> Self {
        Self {
            bits: terms.ite(condition, self.bits, other.bits),
            integers: self
                .integers
                .zip(other.integers)
                .map(|(ours, theirs)| terms.ite(condition, ours, theirs)),
        }
    }
}

#[derive(Default)]
pub struct Addresses {
    /// Of each object that the program has looked at: the variable, and the address made from it.
    pub(crate) bases: BTreeMap<ObjectId, (Term, Term)>,
    /// Those variables, and the ones that stand for comparisons of addresses.
    pub(crate) variables: FxHashSet<Term>,
    /// For a number and a pointer, the variable that says whether they happen to be equal.
    pub(crate) chances: FxHashMap<[Pointer; 2], Term>,
}

#[derive(Default)]
pub struct Encoding {
    /// With a page of margin on each side.
    pub(crate) ranges: BTreeMap<ObjectId, Range<u64>>,
    pub(crate) used: u64,
}
