//! One point of one or more runs.

use super::Presence;
use crate::shared_vec::SharedVec;
use crate::{ObjectId, Trail, Value};
use fixedbitset::FixedBitSet;
use smallvec::SmallVec;
use stepcheck_c::ir::{CheckKind, FunctionId, VarId};
use stepcheck_solver::{Term, Terms};

/// Cheap to clone.
#[derive(Clone)]
pub struct State {
    /// Holds of the runs that get here. The caller may replace it.
    pub guard: Term,
    /// Holds if the run went through a [`crate::Gap`]. The caller may replace it.
    pub inexact: Term,
    /// The choices made on the way here.
    pub trail: Trail,
    /// The statics, then the locals of each call. An object's variable holds its address.
    pub(crate) vars: SharedVec<Option<Value>>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) objects: SharedVec<Presence>,
    pub(crate) stream: Stream,
    pub(crate) files: Vec<OpenFile>,
}

#[derive(Clone)]
pub struct Frame {
    pub function: FunctionId,
    /// Where its locals start.
    pub base: usize,
    /// Made by `alloca`.
    pub blocks: SmallVec<[ObjectId; 2]>,
}

impl State {
    /// The calls in progress, outermost first.
    pub fn calls(&self) -> impl ExactSizeIterator<Item = FunctionId> + DoubleEndedIterator {
        self.frames.iter().map(|frame| frame.function)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stream {
    /// How many more reads will consume input, or only whether any will.
    pub left: Term,
    /// The conversion that the next byte is known not to suit; 0 for none.
    pub refused: Term,
    pub next_is_no_digit: Term,
    pub next_is_no_space: Term,
    pub is_file: bool,
}

impl Stream {
    pub fn parts(&mut self) -> [&mut Term; 4] {
        [&mut self.left, &mut self.refused, &mut self.next_is_no_digit, &mut self.next_is_no_space]
    }

    pub fn join(mut self, terms: &Terms, condition: Term, other: &Self) -> Self {
        for (ours, theirs) in self.parts().into_iter().zip({ *other }.parts()) {
            *ours = terms.ite(condition, *ours, *theirs);
        }
        Self { is_file: self.is_file || other.is_file, ..self }
    }
}

/// What one call of `fopen` has opened.
#[derive(Clone, Copy)]
pub struct OpenFile {
    /// The value of its `FILE *`.
    pub number: i64,
    pub is_open: Term,
    pub reads: bool,
    pub stream: Stream,
    pub has_ended: Term,
}

pub struct Liveness {
    /// For each block, by position among the function's locals.
    pub(crate) live: Vec<FixedBitSet>,
    /// The locals that some path reads before it sets them.
    pub unset: Vec<VarId>,
}

/// What must hold for a run to get past an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirement {
    /// The fault if it does not; `None` for an assumption.
    pub kind: Option<CheckKind>,
    pub holds: Term,
}

impl Requirement {
    /// Whether a run that breaks it goes no further.
    pub fn ends_run(self) -> bool {
        !self.kind.is_some_and(CheckKind::is_slip)
    }
}
