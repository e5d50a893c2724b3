//! One point of one or more runs.

use crate::host::OpenFile;
use crate::input::Stream;
use crate::memory::Presence;
use crate::shared_vec::SharedVec;
use crate::{ObjectId, Symex, Trail, Value, Written};
use smallvec::SmallVec;
use stepcheck_c::ir::{FunctionId, VarId};
use stepcheck_solver::Term;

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
    pub(crate) file: Option<OpenFile>,
}

#[derive(Clone)]
pub(crate) struct Frame {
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

impl Symex {
    /// Where a static, or a local of the innermost call, is kept.
    pub(crate) fn position(&self, state: &State, var: VarId) -> usize {
        let frame = state.frames.last().filter(|_| self.program[var].owner.is_some());
        frame.map_or(0, |frame| frame.base) + self.positions[var.index()] as usize
    }

    /// A static, or a local of the innermost call; for an object, its address. `None` if it has
    /// no value yet.
    pub fn var<'a>(&self, state: &'a State, var: VarId) -> Option<&'a Value> {
        state.vars.get(self.position(state, var))?.as_ref()
    }

    pub fn assign(&self, state: &mut State, var: VarId, value: Value) {
        self.bind(state, var, Some(self.record(Written::Var(var), value)));
    }

    /// As [`Self::assign`], but not in the journal: for a value known to equal the old one.
    pub fn bind(&self, state: &mut State, var: VarId, value: Option<Value>) {
        let position = self.position(state, var);
        *state.vars.get_mut(position) = value;
    }

    /// Keeps only the runs in which `condition` holds.
    pub fn assume(&self, state: &mut State, condition: Term) {
        state.guard = self.terms.and(state.guard, condition);
    }
}
