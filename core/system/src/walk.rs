//! One step of a transition system: symbolic execution from one cut point to the next ones.

use crate::Walker;
use crate::summary::{SkippedCall, Summary};
use rustc_hash::FxHashSet;
use stepcheck_c::ir::{
    BlockId, CheckKind, Exit, ExprId, Function, FunctionId, Instr, InstrKind, Loop,
};
use stepcheck_protocol::{Budget, Span, Stop};
use stepcheck_solver::Term;
use stepcheck_symex::executor::{Call, Client, CutPoint, Endings, Executor, Frame, Path, Point};
use stepcheck_symex::{Requirement, State, Trail};

/// A way in which a run may fail a check.
#[derive(Clone, Copy, Debug)]
pub struct Fault {
    pub kind: CheckKind,
    /// In the user's code. A leak has no place.
    pub span: Span,
    pub when: Term,
    /// The choices on the way to it.
    pub trail: Trail,
}

/// The places at which a system has locations.
#[derive(Clone)]
pub enum CutPoints {
    /// Every loop, and every function that the call graph summarises.
    All,
    /// These. The other loops and recursions are unwound up to the bound.
    Only { chosen: FxHashSet<CutPoint>, bound: u32 },
    /// None. A run that goes past the bound is a gap, which a proof has to rule out.
    Unwound { bound: u32 },
}

impl CutPoints {
    fn has_recursion(&self) -> bool {
        match self {
            Self::All => true,
            Self::Only { chosen, .. } => chosen.iter().any(|point| point.1 == Function::ENTRY),
            Self::Unwound { .. } => false,
        }
    }

    pub(crate) fn contains(
        &self,
        walker: &Walker,
        (function, block): (FunctionId, BlockId),
    ) -> bool {
        match self {
            Self::All => block != Function::ENTRY || walker.calls.is_summarised(function),
            Self::Only { chosen, .. } => chosen.contains(&(function, block)),
            Self::Unwound { .. } => false,
        }
    }
}

/// Where the runs from one point get to.
#[derive(Default)]
pub(crate) struct Step {
    /// At the headers of loops.
    pub arrivals: Vec<(Point, State)>,
    /// With the state in which each starts.
    pub skipped: Vec<(SkippedCall, State)>,
    /// Returns from the outermost call.
    pub returns: Vec<(State, Option<ExprId>)>,
    /// When a run meets something that is not modelled, or the bound. It is followed no further.
    pub gaps: Vec<Term>,
    pub faults: Vec<Fault>,
    /// The loops and recursions that the bound was too low for.
    pub unfinished: Vec<CutPoint>,
}

struct Walk<'a> {
    walker: &'a Walker,
    cut_points: &'a CutPoints,
    summary_for: &'a mut dyn FnMut(FunctionId, &State) -> Summary,
    step: Step,
}

impl Walker {
    pub(crate) fn step(
        &self,
        point: &[Frame],
        state: State,
        cut_points: &CutPoints,
        summary_for: &mut dyn FnMut(FunctionId, &State) -> Summary,
        budget: &Budget,
    ) -> Result<Step, Stop> {
        let bound = match *cut_points {
            CutPoints::All => u32::MAX,
            // A step from a loop's header is a round of it.
            CutPoints::Only { bound, .. } | CutPoints::Unwound { bound } => bound.max(1),
        };
        let mut executor = Executor::new(&self.symex, bound, Endings::InGuards, budget);
        let mut walk = Walk { walker: self, cut_points, summary_for, step: Step::default() };
        executor.run(&mut walk, point, state, ())?;
        walk.step.arrivals.sort_by(|first, second| first.0.cmp(&second.0));
        Ok(Step {
            gaps: executor
                .gaps
                .iter()
                .map(|gap| gap.2)
                .chain(executor.cuts.iter().map(|cut| cut.when))
                .collect(),
            unfinished: executor.cuts.into_iter().map(|cut| cut.point).collect(),
            ..walk.step
        })
    }
}

impl Client<()> for Walk<'_> {
    fn execute(
        &mut self,
        executor: &mut Executor<()>,
        path: &mut Path<()>,
        instr: &Instr,
    ) -> Option<Requirement> {
        self.walker.execute(executor, path, instr)
    }

    fn require(
        &mut self,
        executor: &mut Executor<()>,
        path: &mut Path<()>,
        Requirement { kind, holds }: Requirement,
        instr: &Instr,
    ) {
        let is_depth_unknown = kind == Some(CheckKind::Limits) && self.cut_points.has_recursion();
        let suffices = match is_depth_unknown && self.walker.is_for_safety {
            true => self.walker.stack_suffices(&mut path.state, instr.site).unwrap_or(Term::FALSE),
            false => holds,
        };
        if let Some(kind) = kind.filter(|_| self.walker.is_for_safety && suffices != Term::TRUE) {
            let terms = &self.walker.symex.terms;
            let when = terms.and(executor.is_on(path), terms.not(suffices));
            let (span, trail) = (executor.user_span(instr.span), path.state.trail);
            self.step.faults.push(Fault { kind, span, when, trail });
        }
        if !kind.is_some_and(CheckKind::is_slip) {
            executor.assume(path, holds);
        }
    }

    fn finish(
        &mut self,
        executor: &mut Executor<()>,
        path: Path<()>,
        value: Option<ExprId>,
        _: &Exit,
    ) {
        self.step.returns.push((executor.state_of(path), value));
    }

    fn at_header(
        &mut self,
        executor: &mut Executor<()>,
        path: Path<()>,
        each: &Loop,
        _: bool,
    ) -> Option<Path<()>> {
        if !self.cut_points.contains(self.walker, (executor.function_id(), each.header)) {
            return Some(path);
        }
        self.step.arrivals.push((executor.point(each.header), executor.state_of(path)));
        None
    }

    /// A call of a summarised function is both descended into and stepped over.
    fn at_call(
        &mut self,
        executor: &mut Executor<()>,
        mut path: Path<()>,
        callee: FunctionId,
        instr: &Instr,
    ) -> Call<()> {
        let (true, InstrKind::Call { result, args, .. }) =
            (self.cut_points.contains(self.walker, (callee, Function::ENTRY)), &instr.kind)
        else {
            return Call::Follow(path);
        };
        let (summary, mut inside) = ((self.summary_for)(callee, &path.state), path.state.clone());
        self.walker.symex.enter(&mut inside, callee, args);
        path.state.inexact = std::mem::replace(&mut inside.inexact, Term::FALSE);
        executor.settle(&mut path, instr.span);
        inside.guard = executor.is_on(&path);
        let call = summary.skip(self.walker, &mut path.state, &inside, *result);
        self.step.skipped.push((call, inside));
        executor.settle(&mut path, instr.span);
        Call::Skipped(path)
    }
}
