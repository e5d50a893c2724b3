//! What the user of an executor decides, and is told.

use super::{Executor, Path};
use crate::Requirement;
use stepcheck_c::ir::{Exit, ExprId, FunctionId, Instr, Loop};
use stepcheck_protocol::Span;
use stepcheck_solver::Term;

/// What becomes of a path that is about to call a function.
pub enum Call<N> {
    /// The executor runs the function's body.
    Follow(Path<N>),
    /// The client has given the path the effect of the call, and it goes on after it.
    Skipped(Path<N>),
    /// The client has kept or ended the path.
    Taken,
}

/// `N` is what the client notes on each path. A method that is handed a path and does not return
/// it has kept it, or ended it.
pub trait Client<N: Clone> {
    /// Executes any instruction but a call.
    fn execute(
        &mut self,
        executor: &mut Executor<N>,
        path: &mut Path<N>,
        instr: &Instr,
    ) -> Option<Requirement>;

    /// Drops the runs of a path that do not meet the requirement of an instruction, unless that
    /// is only a slip.
    fn require(
        &mut self,
        executor: &mut Executor<N>,
        path: &mut Path<N>,
        requirement: Requirement,
        instr: &Instr,
    );

    /// The outermost call is about to return `value`.
    fn finish(
        &mut self,
        executor: &mut Executor<N>,
        path: Path<N>,
        value: Option<ExprId>,
        exit: &Exit,
    );

    /// A path has come to the header of a loop, from outside or by going round.
    fn at_header(
        &mut self,
        _executor: &mut Executor<N>,
        path: Path<N>,
        _each: &Loop,
        _goes_round: bool,
    ) -> Option<Path<N>> {
        Some(path)
    }

    fn at_call(
        &mut self,
        _executor: &mut Executor<N>,
        path: Path<N>,
        _callee: FunctionId,
        _instr: &Instr,
    ) -> Call<N> {
        Call::Follow(path)
    }

    /// A path is about to branch on `test`. Returns an equivalent term to branch on.
    fn branch(
        &mut self,
        _executor: &Executor<N>,
        _path: &Path<N>,
        _exit: &Exit,
        test: Term,
    ) -> Term {
        test
    }

    /// Whether to join two paths as `!condition ? second : first`, which may read better.
    fn prefers_negation(&self, _condition: Term) -> bool {
        false
    }

    fn notice(&mut self, _executor: &Executor<N>, _path: &mut Path<N>, _event: Event<N>) {}
}

/// What has just happened to a path.
pub enum Event<'a, N> {
    /// It has been joined with one that had these notes. The condition holds of its own runs.
    Joined(&'a N, Term),
    /// It starts this round of a loop, counting from 1.
    Round(&'a Loop, u32),
    Entered(FunctionId, &'a Instr),
    Left(FunctionId, &'a Exit),
    /// All its runs end: at an exit, or else at the bound.
    Ended(Span, Option<&'a Exit>),
}
