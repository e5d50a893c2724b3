//! Complete unwinding: follows all runs at once, round every loop, until none is left.
//!
//! There is nothing to guess and so nothing to check afterwards: the unwinding is the proof. It is
//! exact for heaps and recursion too, since it never speaks of "any round".

use crate::walk::Calls;
use crate::{Fault, Point, Walker, limits};
use std::collections::BTreeMap;
use stepcheck_c::ir::{BlockId, ExprId, Function, FunctionId};
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Model, Term};
use stepcheck_symex::State;

/// How often each cut point has been passed.
pub type Visits = BTreeMap<(FunctionId, BlockId), usize>;

pub struct Unwinding<'w> {
    walker: &'w Walker,
    /// Ordered so that a loop is finished before what follows or surrounds it goes on.
    frontier: BTreeMap<(Point, Point), State>,
    gaps: Vec<Term>,
    pub visits: Visits,
    pub faults: Vec<Fault>,
    /// Returns from the outermost call.
    pub returns: Vec<(State, Option<ExprId>)>,
    /// A function at whose entry runs are set aside in `entries`.
    pub goal: Option<FunctionId>,
    pub entries: Vec<State>,
    /// Satisfied the last guard that was put to the solver, and may well satisfy the next.
    model: Model,
    is_cut_short: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unwound {
    /// Every run ends.
    Completely,
    /// Some runs were given up, or met something that is not modelled.
    Partly,
}

impl<'w> Unwinding<'w> {
    pub fn new(walker: &'w Walker, (point, state): (Point, State)) -> Self {
        let frontier = [((point.clone(), point), state)].into();
        let (gaps, visits, faults, returns, entries, model) = Default::default();
        Self {
            walker,
            frontier,
            gaps,
            visits,
            faults,
            returns,
            goal: None,
            entries,
            model,
            is_cut_short: false,
        }
    }

    /// Gives up the runs that go round a loop more than `most_rounds` times in a row, or are that
    /// deep in calls. Rounds that every run takes are free.
    pub fn run(&mut self, most_rounds: usize, budget: &Budget) -> Result<Unwound, Stop> {
        let (program, terms) = (&self.walker.symex.program, &*self.walker.symex.terms);
        // Rounds since each loop was last entered.
        let mut streaks = BTreeMap::<Point, (usize, Term)>::new();
        while let Some(((order, point), state)) = self.frontier.pop_first() {
            let frame = point[point.len() - 1];
            let is_entry = frame.block == Function::ENTRY;
            let (streak, last_guard) = streaks.entry(point.clone()).or_insert((0, state.guard));
            let is_narrower = std::mem::replace(last_guard, state.guard) != state.guard;
            *streak = if order == point { 0 } else { *streak + usize::from(is_narrower) };
            let is_too_far =
                *streak > most_rounds || point.len() > most_rounds.clamp(8, limits::CALL_DEPTH);
            let is_due =
                is_narrower && *streak > 1 && streak.is_power_of_two() || is_entry || is_too_far;
            if is_due && !self.is_feasible(state.guard, budget)? {
                continue;
            }
            if is_entry && self.goal == Some(frame.function) {
                self.entries.push(state);
                continue;
            }
            if is_too_far {
                self.is_cut_short = true;
                continue;
            }
            *self.visits.entry((frame.function, frame.block)).or_default() += 1;
            let leg = self.walker.walk(point, state, Calls::Follow(self.goal), budget)?;
            self.returns.extend(leg.returns);
            self.gaps.extend(leg.gaps);
            self.faults.extend(leg.faults);
            for ((point, goes_round), state) in leg.arrivals {
                let mut order = point.clone();
                if let (true, Some(frame)) = (goes_round, order.last_mut()) {
                    let latches = program[frame.function]
                        .loops
                        .iter()
                        .filter(|each| each.header == frame.block);
                    (frame.block, frame.index) =
                        (latches.map(|each| each.latch).max().unwrap_or(frame.block), usize::MAX);
                }
                self.walker.join(&mut self.frontier, (order, point), state);
            }
        }
        let is_whole =
            !self.is_cut_short && !self.is_feasible(terms.any(self.gaps.clone()), budget)?;
        Ok(if is_whole { Unwound::Completely } else { Unwound::Partly })
    }

    /// False only if the guard has been refuted.
    fn is_feasible(&mut self, guard: Term, budget: &Budget) -> Result<bool, Stop> {
        let terms = &*self.walker.symex.terms;
        if terms.is_const(guard) {
            return Ok(guard == Term::TRUE);
        }
        budget.spend(terms.subterms([guard]).len())?;
        if self.model.evaluator(terms).holds(guard) {
            return Ok(true);
        }
        match Decider::new(terms).check(&[guard], budget) {
            Outcome::Unsat(_) => return Ok(false),
            Outcome::Sat(model) => self.model = model,
            Outcome::Unknown(_) => {}
        }
        Ok(true)
    }
}
