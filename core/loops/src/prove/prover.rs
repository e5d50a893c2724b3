//! Goes through the schedule, and keeps account of the loops that are proved to end.

use super::ending::{Attempt, Certified, Scope};
use super::fuzz::Fuzzer;
use super::hunt::Hunter;
use super::regions::Regions;
use super::schedule::{SCHEDULE, Tactic};
use super::{Finding, Level, Subject, guesses};
use crate::limits;
use std::collections::VecDeque;
use std::rc::Rc;
use stepcheck_check::OpenLoops;
use stepcheck_protocol::loops::{Assumptions, Method};
use stepcheck_protocol::{Budget, Deadline, IntModel, Stop};
use stepcheck_symex::Gap;
use stepcheck_system::{Place, System, Unwinding, View, Views};

pub struct Prover {
    views: Rc<Views>,
    ints: IntModel,
    assumptions: Assumptions,
    provers: Vec<(View, ViewProver)>,
    /// The views that could not be built with the allowance of some pass.
    unbuilt: Vec<(View, usize)>,
    fuzzer: Option<Fuzzer>,
    open_loops: OpenLoops,
    certified: Vec<Certified>,
    pub tried: Vec<Method>,
    queue: VecDeque<Turn>,
}

/// The work on one view.
struct ViewProver {
    attempt: Attempt,
    hunter: Hunter,
}

#[derive(Clone, Copy)]
struct Turn {
    view: View,
    tactic: Tactic,
    units: u64,
    /// How often it has been tried before.
    pass: usize,
}

impl Prover {
    pub fn new(views: Rc<Views>, ints: IntModel, assumptions: Assumptions) -> Self {
        let mut queue = VecDeque::<Turn>::new();
        for &(wished, tactic, units) in SCHEDULE {
            let Some(view) = views.distinct(wished) else { continue };
            if view == wished
                || !queue.iter().any(|turn| (turn.view, turn.tactic) == (view, tactic))
            {
                queue.push_back(Turn { view, tactic, units, pass: 0 });
            }
        }
        let (provers, unbuilt, fuzzer, open_loops, certified, tried) = Default::default();
        Self {
            views,
            ints,
            assumptions,
            provers,
            unbuilt,
            fuzzer,
            open_loops,
            certified,
            tried,
            queue,
        }
    }

    /// The same, with only some of its first pass.
    pub fn keeping(mut self, keeps: impl Fn(View, Tactic) -> bool) -> Self {
        self.queue.retain(|turn| keeps(turn.view, turn.tactic));
        self
    }

    /// How many times the schedule has been gone through; `None` once there is nothing left to try.
    pub fn pass(&self) -> Option<usize> {
        self.queue.front().map(|next| next.pass)
    }

    /// Whether the cheapest tactics have yet to be tried.
    pub fn is_warming_up(&self) -> bool {
        self.queue.iter().any(|turn| (turn.tactic, turn.pass) == (Tactic::Unwind, 0))
    }

    fn provers(&self) -> impl DoubleEndedIterator<Item = &ViewProver> {
        self.provers.iter().map(|view_prover| &view_prover.1)
    }

    /// Whether the exact view was too much to build.
    pub fn is_too_large(&self) -> bool {
        self.unbuilt.contains(&(View::Exact, limits::ALLOWANCE_SCALES.len() - 1))
    }

    /// The loops and functions that are not proved to end.
    pub fn open_places(&self) -> Vec<Place> {
        let systems = self.provers().map(|view_prover| &view_prover.attempt.subject.system);
        let heads =
            systems.flat_map(|system| system.cycles.iter().map(|cycle| system[cycle.head].place));
        heads.filter(|&place| self.open_loops.is_open(place)).collect()
    }

    /// What is not modelled, if only that stands in the way of a proof.
    pub fn gap(&self) -> Option<Gap> {
        self.provers().rev().find_map(|view_prover| view_prover.attempt.gap())
    }

    /// The position of a view among the provers, once it is built.
    fn view_prover(&mut self, Turn { view, pass, .. }: Turn, deadline: &Deadline) -> Option<usize> {
        let known = self.provers.iter().position(|view_prover| view_prover.0 == view);
        if known.is_some() || self.unbuilt.contains(&(view, pass)) {
            return known;
        }
        let budget =
            Budget::new(limits::UNITS_TO_BUILD * limits::ALLOWANCE_SCALES[pass], deadline.clone());
        let walker = self.views.walker(view, self.ints, self.assumptions);
        let Some(system) = walker.and_then(|walker| System::new(walker.into(), &budget).ok())
        else {
            self.unbuilt.push((view, pass));
            return None;
        };
        let subject = Rc::new(Subject::new(system));
        self.provers.push((
            view,
            ViewProver { attempt: Attempt::new(subject.clone()), hunter: Hunter::new(subject) },
        ));
        Some(self.provers.len() - 1)
    }

    /// Tries the next tactic.
    pub fn advance(&mut self, deadline: &Deadline) -> Option<Finding> {
        let turn = self.queue.pop_front()?;
        let outcome = self.take(turn, deadline);
        // Ranking is worth another try whenever the invariants may have grown.
        let may_grow = |next: &Turn| {
            next.view == turn.view
                && next.pass > turn.pass
                && matches!(next.tactic, Tactic::Strengthen(..))
        };
        let is_unfinished = outcome.is_err()
            || matches!(turn.tactic, Tactic::Rank(_)) && self.queue.iter().any(may_grow);
        // A tactic that is in the schedule twice needs only the later turn from now on.
        let comes_again = |next: &Turn| {
            (next.tactic, next.pass) == (turn.tactic, turn.pass)
                && (next.view == turn.view || turn.tactic.is_concrete())
        };
        if is_unfinished
            && turn.pass + 1 < turn.tactic.passes()
            && !self.queue.iter().any(comes_again)
        {
            self.queue.push_back(Turn { pass: turn.pass + 1, ..turn });
        }
        let ranked = self
            .open_loops
            .is_settled()
            .then(|| Finding::Ranked(std::mem::take(&mut self.certified)));
        outcome.ok().flatten().or(ranked)
    }

    fn take(&mut self, turn: Turn, deadline: &Deadline) -> Result<Option<Finding>, Stop> {
        let scale = limits::ALLOWANCE_SCALES[turn.pass];
        let budget = Budget::new(turn.units * scale, deadline.clone());
        if turn.tactic.is_concrete() {
            self.note(turn.tactic);
            return match turn.tactic {
                Tactic::Run => Ok(self
                    .views
                    .only_run(self.ints, &budget)?
                    .map(|visits| Finding::Unwound(visits, None))),
                _ => self.fuzz(&budget).map(Some),
            };
        }
        let at = self.view_prover(turn, deadline).ok_or(Stop::Work)?;
        self.note(turn.tactic);
        let view_prover = &mut self.provers[at].1;
        view_prover.attempt.leave_out_settled(&self.open_loops);
        let outcome = view_prover.apply(turn.tactic, scale as usize, &budget);
        if turn.tactic.is_for_ending() {
            let checking = budget.afresh(limits::UNITS_TO_CHECK);
            self.certified.extend(view_prover.attempt.certify(
                &mut self.open_loops,
                turn.units * scale,
                &checking,
            ));
        }
        outcome
    }

    fn note(&mut self, tactic: Tactic) {
        if let Err(at) = self.tried.binary_search(&tactic.method()) {
            self.tried.insert(at, tactic.method());
        }
    }

    /// This needs no transition system, so it goes ahead even if that is too large.
    fn fuzz(&mut self, budget: &Budget) -> Result<Finding, Stop> {
        if self.fuzzer.is_none() {
            self.fuzzer =
                self.views.walker(View::Exact, self.ints, self.assumptions).map(Fuzzer::new);
        }
        self.fuzzer.as_mut().and_then(|fuzzer| fuzzer.run(budget)).ok_or(Stop::Work)
    }
}

impl ViewProver {
    fn apply(
        &mut self,
        tactic: Tactic,
        scale: usize,
        budget: &Budget,
    ) -> Result<Option<Finding>, Stop> {
        let Self { attempt, hunter } = self;
        match tactic {
            Tactic::Count => attempt.guess(guesses::distances, budget)?,
            Tactic::Rank(regions) => attempt.rank(regions, budget)?,
            Tactic::Strengthen(_, Level::Products)
                if !attempt.subject.vocabularies.is_nonlinear => {}
            Tactic::Strengthen(scope, level) => {
                let seeds = if scope == Scope::Local { &[] } else { hunter.seeds(budget) };
                let outcome = attempt.strengthen(scope, level, seeds, budget);
                _ = attempt.guess(guesses::distances, &budget.portion(budget.left() / 2));
                if outcome? && scope == Scope::Upstream {
                    _ = attempt.rank(
                        Regions::Whole,
                        &budget.portion(limits::UNITS_TO_RANK * scale as u64),
                    );
                }
            }
            Tactic::Guess => attempt.guess(guesses::last_resorts, budget)?,
            Tactic::Unwind => {
                let walker = &attempt.subject.whole.walker;
                let mut unwinding = Unwinding::new(walker, usize::MAX);
                let is_complete = unwinding.run(walker.start(), budget)?;
                let refuted = Some((walker.clone(), unwinding.refuted));
                return Ok(is_complete.then_some(Finding::Unwound(unwinding.visits, refuted)));
            }
            Tactic::Sample => return hunter.sample(&attempt.suspects(), scale, budget).map(Some),
            Tactic::Probe => return hunter.probe(&attempt.suspects(), budget),
            Tactic::Overshoot => return hunter.overshoot(&attempt.suspects(), budget),
            Tactic::Seek => return hunter.seek(&attempt.suspects(), scale, budget).map(Some),
            Tactic::Run | Tactic::Fuzz => {}
        }
        Ok(None)
    }
}
