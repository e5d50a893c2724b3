//! Paths, and the calls in progress in which they wait.

use super::guards::Guard;
use crate::State;
use std::collections::BTreeMap;
use stepcheck_c::ir::{BlockId, Function, FunctionId, VarId};
use stepcheck_protocol::Span;
use stepcheck_solver::Term;

#[derive(Clone)]
pub struct Path<N> {
    pub state: State,
    pub guard: Guard,
    pub notes: N,
}

/// The next instruction of one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frame {
    pub function: FunctionId,
    pub block: BlockId,
    pub index: usize,
}

impl Frame {
    pub fn entry(function: FunctionId) -> Self {
        Self { function, block: Function::ENTRY, index: 0 }
    }
}

/// The calls in progress, outermost first.
pub type Point = Vec<Frame>;

/// One call in progress.
pub(super) struct Activation<N> {
    pub function: FunctionId,
    /// The innermost call that the user wrote.
    pub user_span: Span,
    pub(super) result: Option<VarId>,
    /// The paths that wait at later blocks.
    pub ahead: BTreeMap<BlockId, Vec<Path<N>>>,
    /// The state of each of the function's loops, and those that have paths waiting to go round.
    pub loops: Vec<Rounds<N>>,
    pub turning: Vec<usize>,
    /// Whether a branch has gone both ways since a loop last went round.
    pub forked: bool,
    /// The guard under which it began.
    pub(super) entered: Term,
    /// In the library, how many terms there were when the user made the call.
    pub(super) first_term: usize,
    /// The call that this one is making.
    pub(super) calling: Option<Calling<N>>,
}

pub(super) struct Calling<N> {
    /// Where to go on afterwards.
    pub(super) next: (BlockId, usize),
    /// The callees yet to run, since a pointer may reach several.
    pub(super) callees: Vec<(FunctionId, Path<N>)>,
    pub(super) returned: Vec<Path<N>>,
}

pub(super) struct Rounds<N> {
    /// How many are complete.
    pub count: u32,
    /// The paths that wait to go round.
    pub waiting: Vec<Path<N>>,
}
