//! Complete unwinding: follows all runs at once, round every loop, until none is left.
//!
//! There is nothing to guess: the unwinding is the proof, and rests only on the guards that the
//! solver has refuted. It is exact for heaps and recursion too, since it never speaks of "any round".

use crate::{Walker, limits};
use std::collections::BTreeMap;
use stepcheck_c::ir::{Exit, ExprId, Function, FunctionId, Instr, InstrKind, Loop};
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Model, Term};
use stepcheck_symex::executor::{Call, Client, CutPoint, Endings, Executor, Path, Point};
use stepcheck_symex::{Requirement, State};

/// How often each cut point has been passed.
pub type Visits = BTreeMap<CutPoint, usize>;

pub struct Unwinding<'w> {
    walker: &'w Walker,
    /// Runs are given up after this many rounds in a row, or as deep in calls. Rounds that every
    /// run takes are free.
    most_rounds: usize,
    /// A function at whose entry runs are set aside in `entries`.
    pub goal: Option<FunctionId>,
    pub entries: Vec<State>,
    pub visits: Visits,
    /// Returns from the outermost call.
    pub returns: Vec<(State, Option<ExprId>)>,
    /// The guards of the paths that were dropped because no run takes them.
    pub refuted: Vec<Term>,
    /// The rounds since each loop was last entered, and the guard of the last.
    streaks: BTreeMap<Point, (usize, Term)>,
    /// Satisfied the last guard that was put to the solver, and may well satisfy the next.
    model: Model,
    is_cut_short: bool,
}

impl<'w> Unwinding<'w> {
    pub fn new(walker: &'w Walker, most_rounds: usize) -> Self {
        let (goal, entries, visits, returns, refuted, streaks, model, is_cut_short) =
            Default::default();
        Self {
            walker,
            most_rounds,
            goal,
            entries,
            visits,
            returns,
            refuted,
            streaks,
            model,
            is_cut_short,
        }
    }

    /// Says whether every run ends: none was given up, or met something that is not modelled.
    pub fn run(&mut self, (point, state): (Point, State), budget: &Budget) -> Result<bool, Stop> {
        let (symex, function) = (&self.walker.symex, point[0].function);
        if self.goal == Some(function) {
            self.entries.push(state);
            return Ok(false);
        }
        self.visits.insert((function, Function::ENTRY), 1);
        let mut executor = Executor::new(symex, u32::MAX, Endings::InGuards, budget);
        executor.run(self, &point, state, ())?;
        let gap = symex.terms.any(executor.gaps.iter().map(|&(.., when)| when));
        let is_complete = !self.is_cut_short && !self.is_feasible(gap, budget);
        budget.spend(0).map(|()| is_complete)
    }

    /// False only if the guard has been refuted.
    fn is_feasible(&mut self, guard: Term, budget: &Budget) -> bool {
        let terms = &*self.walker.symex.terms;
        if terms.is_const(guard) {
            return guard == Term::TRUE;
        }
        if budget.spend(terms.subterms([guard]).len()).is_err()
            || self.model.evaluator(terms).holds(guard)
        {
            return true;
        }
        match Decider::new(terms).check(&[guard], budget) {
            Outcome::Unsat(_) => {
                self.refuted.push(guard);
                return false;
            }
            Outcome::Sat(model) => self.model = model,
            Outcome::Unknown(_) => {}
        }
        true
    }

    /// Counts a visit, unless it is one too many.
    fn visit(&mut self, point: CutPoint, is_too_far: bool) -> bool {
        self.is_cut_short |= is_too_far;
        if !is_too_far {
            *self.visits.entry(point).or_default() += 1;
        }
        !is_too_far
    }
}

impl Client<()> for Unwinding<'_> {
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
        requirement: Requirement,
        _: &Instr,
    ) {
        executor.assume(path, requirement.holds);
    }

    fn finish(
        &mut self,
        executor: &mut Executor<()>,
        path: Path<()>,
        value: Option<ExprId>,
        _: &Exit,
    ) {
        self.returns.push((executor.state_of(path), value));
    }

    /// The solver is asked whether any run is left after 2, 4, 8 and so on rounds.
    fn at_header(
        &mut self,
        executor: &mut Executor<()>,
        path: Path<()>,
        each: &Loop,
        goes_round: bool,
    ) -> Option<Path<()>> {
        let guard = executor.is_on(&path);
        let (streak, last) = self.streaks.entry(executor.point(each.header)).or_insert((0, guard));
        let is_narrower = std::mem::replace(last, guard) != guard;
        *streak = if goes_round { *streak + usize::from(is_narrower) } else { 0 };
        let is_too_far = *streak > self.most_rounds;
        let is_due = is_too_far || is_narrower && *streak > 1 && streak.is_power_of_two();
        let goes_on = (!is_due || self.is_feasible(guard, &executor.budget))
            && self.visit((executor.function_id(), each.header), is_too_far);
        goes_on.then_some(path)
    }

    fn at_call(
        &mut self,
        executor: &mut Executor<()>,
        path: Path<()>,
        callee: FunctionId,
        instr: &Instr,
    ) -> Call<()> {
        if self.goal != Some(callee) && !self.walker.calls.is_summarised(callee) {
            return Call::Follow(path);
        }
        if !self.is_feasible(executor.is_on(&path), &executor.budget) {
            return Call::Taken;
        }
        if let (true, InstrKind::Call { args, .. }) = (self.goal == Some(callee), &instr.kind) {
            let mut inside = executor.state_of(path);
            self.walker.symex.enter(&mut inside, callee, args);
            self.entries.push(inside);
            return Call::Taken;
        }
        let is_too_far = path.state.calls().len() >= self.most_rounds.clamp(8, limits::CALL_DEPTH);
        if self.visit((callee, Function::ENTRY), is_too_far) {
            Call::Follow(path)
        } else {
            Call::Taken
        }
    }
}
