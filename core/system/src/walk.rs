//! Executes a program symbolically from one cut point to the next ones, all paths at once.
//!
//! Blocks are numbered so that only the edges to loop heads go backwards. Always going on from the
//! earliest point therefore meets every path into a block before the block runs, and joins them.

use crate::walker::SkippedCall;
use crate::{Walker, limits};
use std::collections::BTreeMap;
use stepcheck_c::ir::{
    BlockId, CheckKind, ExitKind, ExprId, Function, FunctionId, Instr, InstrKind,
};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Sort, Term};
use stepcheck_symex::{State, Trail, Value};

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

/// A way in which a run may stop at undefined behaviour.
pub struct Fault {
    pub when: Term,
    pub trail: Trail,
}

/// Where the runs from one point get to.
#[derive(Default)]
pub(crate) struct Leg {
    /// With each point, whether it was reached by going round its loop.
    pub arrivals: BTreeMap<(Point, bool), State>,
    /// Entries into summarised functions, if those are stepped over.
    pub descents: Vec<(FunctionId, State)>,
    pub skipped: Vec<SkippedCall>,
    /// Returns from the outermost call.
    pub returns: Vec<(State, Option<ExprId>)>,
    /// When a run meets something that is not modelled. It is followed no further.
    pub gaps: Vec<Term>,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Calls {
    /// A call of a summarised function is both descended into and stepped over.
    SkipSummarised,
    /// Every call is followed. The entry of this function, if any, is a cut point too.
    Follow(Option<FunctionId>),
}

struct Walk<'a> {
    walker: &'a Walker,
    calls: Calls,
    pending: BTreeMap<Point, State>,
    leg: Leg,
}

impl Walker {
    pub(crate) fn walk(
        &self,
        point: Point,
        state: State,
        calls: Calls,
        budget: &Budget,
    ) -> Result<Leg, Stop> {
        let mut walk =
            Walk { walker: self, calls, pending: [(point, state)].into(), leg: Leg::default() };
        while let Some((point, state)) = walk.pending.pop_first() {
            let before = self.symex.terms.count();
            let size = point.len() + walk.run_block(point, state);
            budget.spend(2 * size + self.symex.terms.count() - before)?;
            if self.symex.terms.count() > limits::TERMS {
                return Err(Stop::Work);
            }
        }
        Ok(walk.leg)
    }
}

impl Walk<'_> {
    fn close_gaps(&mut self, state: &mut State, guard: Term) {
        self.walker.close_gaps(state, guard, &mut self.leg.gaps);
    }

    /// Runs to the next call or the end of the block, and says how many instructions that took.
    fn run_block(&mut self, mut point: Point, mut state: State) -> usize {
        let (symex, top) = (&self.walker.symex, point.len() - 1);
        let block = &symex.program[point[top].function][point[top].block];
        for (count, instr) in block.instrs.iter().skip(point[top].index).enumerate() {
            if matches!(instr.kind, InstrKind::Call { .. }) {
                self.call(point, state, instr);
                return count;
            }
            self.execute(&mut state, instr);
            if state.guard == Term::FALSE {
                return count;
            }
            point[top].index += 1;
        }
        let guard = state.guard;
        match block.exit.kind {
            ExitKind::Jump(target) => self.jump(point, state, target),
            ExitKind::Branch { condition, then, otherwise } => {
                let holds = symex.condition(&mut state, condition);
                self.close_gaps(&mut state, guard);
                for (target, condition) in [(then, holds), (otherwise, symex.terms.not(holds))] {
                    let mut state = state.clone();
                    symex.assume(&mut state, condition);
                    self.jump(point.clone(), state, target);
                }
            }
            ExitKind::Return(value) if top == 0 => self.leg.returns.push((state, value)),
            ExitKind::Return(value) => {
                let caller = point[top - 1];
                let call = &symex.program[caller.function][caller.block].instrs[caller.index];
                symex.leave(&mut state, value, call.kind.written().pop());
                point.pop();
                self.resume(point, state);
            }
            ExitKind::Halt(_) => self.close_gaps(&mut state, guard),
        }
        block.instrs.len()
    }

    fn execute(&mut self, state: &mut State, instr: &Instr) {
        let (symex, guard, trail) = (&self.walker.symex, state.guard, state.trail);
        if let InstrKind::Assign { value, .. } | InstrKind::Store { value, .. } = instr.kind
            && symex.sort(symex.program[value].ty) == Sort::Int
            && let Value::Term(term) = symex.evaluate(state, value)
            && self.walker.growth.is_excessive(&symex.terms, term)
        {
            state.inexact = Term::TRUE;
        }
        let requirement = symex.execute(state, instr);
        self.close_gaps(state, guard);
        symex.assume(state, self.walker.assumed(trail, state.trail));
        if let Some(requirement) = requirement.filter(|requirement| requirement.holds != Term::TRUE)
        {
            if requirement.kind.is_some_and(|kind| kind != CheckKind::Assert) {
                let when = symex.terms.and(state.guard, symex.terms.not(requirement.holds));
                self.leg.faults.push(Fault { when, trail: state.trail });
            }
            symex.assume(state, requirement.holds);
        }
    }

    fn jump(&mut self, mut point: Point, mut state: State, target: BlockId) {
        let guard = state.guard;
        self.close_gaps(&mut state, guard);
        let frame = point.last_mut().expect("a point has a call");
        let goes_round = target <= frame.block;
        (frame.block, frame.index) = (target, 0);
        if self.walker.calls.is_cut(&self.walker.symex.program, frame.function, target) {
            self.walker.join(&mut self.leg.arrivals, (point, goes_round), state);
        } else {
            self.walker.join(&mut self.pending, point, state);
        }
    }

    /// Goes on after the call at `point`.
    fn resume(&mut self, mut point: Point, state: State) {
        point.last_mut().expect("a point has a call").index += 1;
        self.walker.join(&mut self.pending, point, state);
    }

    fn call(&mut self, point: Point, mut state: State, instr: &Instr) {
        let InstrKind::Call { result, callee, ref args } = instr.kind else { return };
        let (symex, guard) = (&self.walker.symex, state.guard);
        let callees = symex.callees(&mut state, callee, args.len());
        self.close_gaps(&mut state, guard);
        for (function, when) in callees {
            let mut outside = state.clone();
            symex.assume(&mut outside, when);
            let (mut inside, deeper) =
                (outside.clone(), [&point[..], &[Frame::entry(function)]].concat());
            symex.enter(&mut inside, function, args);
            self.close_gaps(&mut inside, outside.guard);
            if !self.walker.calls.is_summarised(function)
                && self.calls != Calls::Follow(Some(function))
            {
                self.walker.join(&mut self.pending, deeper, inside);
            } else if self.calls != Calls::SkipSummarised {
                self.walker.join(&mut self.leg.arrivals, (deeper, false), inside);
            } else {
                let arguments = self.walker.arguments(&inside, function);
                self.leg.skipped.push(self.walker.skip(&mut outside, function, result, arguments));
                self.leg.descents.push((function, inside));
                self.resume(point.clone(), outside);
            }
        }
    }
}
