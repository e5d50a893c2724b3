//! Executes a program symbolically from one cut point to the next ones, all paths at once.
//!
//! Blocks are numbered so that only the edges to loop heads go backwards. Always going on from the
//! earliest point therefore meets every path into a block before the block runs, and joins them.

use crate::growth::Growth;
use crate::{CallGraph, limits};
use std::collections::BTreeMap;
use stepcheck_c::ir::{
    BlockId, CheckKind, ExitKind, ExprId, Function, FunctionId, Instr, InstrKind, Scalar, VarId,
};
use stepcheck_linear::{Effort, Exhausted};
use stepcheck_protocol::loops::Assumptions;
use stepcheck_solver::{Sort, Term};
use stepcheck_symex::{ObjectId, Part, Pointer, State, Symex, Trail, Value};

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

pub struct Walker {
    pub symex: Symex,
    pub calls: CallGraph,
    pub assumptions: Assumptions,
    pub(crate) growth: Growth,
}

/// A recursive call that was stepped over. Runs past it have `returned` true.
#[derive(Clone)]
pub struct SkippedCall {
    pub function: FunctionId,
    pub returned: Term,
    /// The integer arguments, then the result if it is an integer.
    pub values: Vec<Term>,
}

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
    /// Entries into recursive functions, if those are stepped over.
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
    /// A recursive call is both descended into and stepped over.
    SkipRecursion,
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
    pub fn new(symex: Symex, assumptions: Assumptions) -> Self {
        Self {
            calls: CallGraph::new(&symex.program),
            symex,
            assumptions,
            growth: Growth::default(),
        }
    }

    pub fn start(&self) -> (Point, State) {
        (vec![Frame::entry(self.symex.program.entry)], self.symex.initial())
    }

    /// What the user has assumed of the choices made between two trails.
    pub fn assumed(&self, since: Trail, until: Trail) -> Term {
        if since == until || self.assumptions == Assumptions::default() {
            return Term::TRUE;
        }
        let (symex, draws) = (&self.symex, self.symex.draws(since, until));
        let mut conditions = Vec::new();
        if self.assumptions.reads_succeed {
            conditions.push(symex.reads_succeed(&draws));
        }
        if self.assumptions.moderate_values {
            conditions.extend(symex.smallness(&draws, Assumptions::MODERATE.into()));
        }
        symex.terms.all(conditions)
    }

    pub(crate) fn walk(
        &self,
        point: Point,
        state: State,
        calls: Calls,
        effort: &Effort,
    ) -> Result<Leg, Exhausted> {
        let mut walk =
            Walk { walker: self, calls, pending: [(point, state)].into(), leg: Leg::default() };
        while let Some((point, state)) = walk.pending.pop_first() {
            let before = self.symex.terms.count();
            let size = point.len() + walk.run_block(point, state);
            effort.spend(2 * size + self.symex.terms.count() - before)?;
            if self.symex.terms.count() > limits::TERMS {
                return Err(Exhausted);
            }
        }
        Ok(walk.leg)
    }

    /// Splits off the runs that have met a gap; `guard` is the state's from before.
    pub(crate) fn close_gaps(&self, state: &mut State, guard: Term, gaps: &mut Vec<Term>) {
        let (terms, inexact) =
            (&self.symex.terms, std::mem::replace(&mut state.inexact, Term::FALSE));
        if inexact != Term::FALSE {
            gaps.push(terms.and(guard, inexact));
            self.symex.assume(state, terms.not(inexact));
        }
    }

    pub fn join<Key: Ord>(&self, states: &mut BTreeMap<Key, State>, key: Key, state: State) {
        if state.guard != Term::FALSE {
            let joined = match states.remove(&key) {
                Some(other) => self.symex.join(other, &state),
                None => state,
            };
            states.insert(key, joined);
        }
    }

    /// Gives the result of a call that was not followed some value of its type.
    pub fn assign_placeholder(&self, state: &mut State, result: Option<VarId>) {
        let (symex, program, terms) = (&self.symex, &self.symex.program, &self.symex.terms);
        if let Some((result, ty)) = result.and_then(|result| Some((result, program[result].plain?)))
        {
            let zero = terms.number(symex.sort(ty), 0);
            let placeholder = if ty == Scalar::Pointer {
                Pointer::to(ObjectId::NONE, zero).into()
            } else {
                Value::Term(zero)
            };
            symex.assign(state, result, placeholder);
        }
    }

    /// The integer parameters of the innermost call.
    pub(crate) fn arguments(&self, state: &State, function: FunctionId) -> Vec<(VarId, Term)> {
        let program = &self.symex.program;
        let integers = program[function]
            .params
            .iter()
            .filter(|&&param| matches!(program[param].plain, Some(Scalar::Int(_))));
        integers.filter_map(|&param| Some((param, self.symex.var(state, param)?.term()))).collect()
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
            if !self.walker.calls.is_recursive(function)
                && self.calls != Calls::Follow(Some(function))
            {
                self.walker.join(&mut self.pending, deeper, inside);
            } else if self.calls != Calls::SkipRecursion {
                self.walker.join(&mut self.leg.arrivals, (deeper, false), inside);
            } else {
                let arguments = self.walker.arguments(&inside, function);
                self.skip(
                    &mut outside,
                    function,
                    result,
                    arguments.into_iter().map(|argument| argument.1).collect(),
                );
                self.leg.descents.push((function, inside));
                self.resume(point.clone(), outside);
            }
        }
    }

    /// Makes arbitrary all that a call may change.
    fn skip(
        &mut self,
        state: &mut State,
        function: FunctionId,
        result: Option<VarId>,
        mut values: Vec<Term>,
    ) {
        let symex = &self.walker.symex;
        let (program, terms) = (&symex.program, &symex.terms);
        let effects = self.walker.calls.effects(program, function);
        self.walker.assign_placeholder(state, result);
        let mut returned_value = None;
        for slot in symex.slots(state) {
            let plain = slot.var.filter(|&var| program[var].plain.is_some());
            let changes = match (plain, slot.part) {
                (Some(var), _) => Some(var) == result || effects.statics.contains(&var),
                (_, Part::InputLeft | Part::NextByte) => effects.input,
                _ => effects.memory,
            };
            if changes {
                let old = symex.get(state, &slot);
                let new = terms.var(terms.sort(old));
                if slot.part == Part::InputLeft {
                    let [old, new] = [old, new].map(|count| terms.convert(count, false, Sort::Int));
                    symex.assume(state, terms.le(new, old));
                }
                symex.set(state, &slot, new);
                returned_value =
                    returned_value.or((result.is_some() && plain == result).then_some(new));
            }
        }
        if let Some(ty @ Scalar::Int(_)) = program[function].returns {
            let fitting = returned_value
                .filter(|_| result.is_some_and(|result| program[result].plain == Some(ty)));
            values.push(fitting.unwrap_or_else(|| terms.var(symex.sort(ty))));
        }
        let returned = terms.var(Sort::Bool);
        symex.assume(state, returned);
        self.leg.skipped.push(SkippedCall { function, returned, values });
    }
}
