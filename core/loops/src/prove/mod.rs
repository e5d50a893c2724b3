//! The search for a proof either way, under one integer model.
//!
//! Tactics for termination and for divergence take turns, cheapest first, each with an allowance of
//! work. Those that ran out of it are tried again with more. Whatever one finds goes to the checker.

mod closure;
mod ending;
mod facts;
mod fuzz;
mod lasso;
mod ranking;
mod recurrence;
mod samples;
mod synthesis;
mod vocabulary;

pub use ending::Attempt;
pub use facts::Level;
pub use recurrence::{Recurrence, carry_through, reach};
pub use samples::{Recipe, Sampler, scalars};

use crate::limits;
use ending::Regions;
use lasso::Seeker;
use recurrence::{Suspect, Tried};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;
use stepcheck_c::ir::{BlockId, FunctionId, Program};
use stepcheck_check::{
    LocationId, Repetition, System, TerminationProof, Unwinding, Unwound, Walker,
};
use stepcheck_linear::{Effort, Exhausted};
use stepcheck_protocol::c::{Checks, Witness};
use stepcheck_protocol::loops::{Assumptions, Method, RankShape};
use stepcheck_protocol::{Deadline, IntModel};
use stepcheck_solver::Terms;
use stepcheck_symex::{Settings, Symex};
use vocabulary::Vocabularies;

/// A program under one integer model.
pub struct Subject {
    /// What the checker is given.
    pub whole: System,
    /// What the provers work on: only the variables that steer the run.
    pub system: System,
    pub vocabularies: Vocabularies,
}

pub fn walker(program: &Rc<Program>, ints: IntModel, assumptions: Assumptions) -> Rc<Walker> {
    let settings = Settings { ints, checks: Checks::NONE, count_input: true };
    Rc::new(Walker::new(Symex::new(program.clone(), Rc::new(Terms::new()), settings), assumptions))
}

impl Subject {
    pub fn new(walker: Rc<Walker>, deadline: &Deadline) -> Result<Self, Exhausted> {
        let whole = System::new(walker, &Effort::new(limits::UNITS_TO_BUILD, deadline.clone()))?;
        let system = whole.sliced();
        Ok(Self { vocabularies: Vocabularies::new(&system), whole, system })
    }

    /// For claims of the user's, which may speak of any variable.
    pub fn unsliced(system: System) -> Self {
        Self { vocabularies: Vocabularies::new(&system), whole: system.clone(), system }
    }
}

/// What the checker has accepted.
pub enum Finding {
    Ranked(TerminationProof, Vec<RankShape>),
    /// With how often each cut point was passed.
    Unwound(BTreeMap<(FunctionId, BlockId), usize>),
    Recurs(Recurrence),
    Repeats(Witness, Repetition),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tactic {
    Rank(Regions),
    /// Finds invariants, and ranks with them.
    Strengthen(Level),
    Guess,
    Unwind,
    Sample,
    Seek,
    Fuzz,
}

/// With the base allowance of each.
const SCHEDULE: [(Tactic, u64); 15] = [
    (Tactic::Rank(Regions::Whole), 60_000),
    (Tactic::Sample, 60_000),
    (Tactic::Strengthen(Level::Bounds), 120_000),
    (Tactic::Seek, 80_000),
    (Tactic::Rank(Regions::ByTests), 80_000),
    (Tactic::Strengthen(Level::Relations), 200_000),
    (Tactic::Unwind, 100_000),
    (Tactic::Rank(Regions::ByTests), 100_000),
    (Tactic::Fuzz, 30_000),
    (Tactic::Guess, 150_000),
    (Tactic::Rank(Regions::ByTestsAndOne), 200_000),
    (Tactic::Strengthen(Level::Cases), 300_000),
    (Tactic::Rank(Regions::ByTests), 100_000),
    (Tactic::Rank(Regions::ByAll), 200_000),
    (Tactic::Strengthen(Level::Products), 60_000),
];

pub struct Prover {
    pub subject: Subject,
    pub attempt: Attempt,
    pub tried: BTreeSet<Method>,
    sampler: Sampler,
    seeds: Vec<Recipe>,
    open_sets: Tried,
    /// Tactics yet to try, each with its base allowance and how often it has been tried.
    queue: VecDeque<(Tactic, u64, usize)>,
}

impl Prover {
    pub fn new(subject: Subject) -> Self {
        let queue = SCHEDULE.into_iter().map(|(tactic, units)| (tactic, units, 0)).collect();
        let (tried, seeds, open_sets) = Default::default();
        Self {
            attempt: Attempt::new(&subject),
            sampler: Sampler::new(&subject.vocabularies),
            subject,
            tried,
            seeds,
            open_sets,
            queue,
        }
    }

    /// With only the plainest tactics for termination.
    pub fn of_termination(subject: Subject) -> Self {
        let mut prover = Self::new(subject);
        prover.queue.retain(|next| {
            matches!(
                next.0,
                Tactic::Rank(Regions::Whole) | Tactic::Strengthen(Level::Bounds | Level::Relations)
            )
        });
        prover
    }

    /// How many times the schedule has been gone through; `None` once there is nothing left to try.
    pub fn pass(&self) -> Option<usize> {
        self.queue.front().map(|next| next.2)
    }

    /// Whether the cheapest tactics have yet to be tried.
    pub fn is_warming_up(&self) -> bool {
        self.pass() == Some(0) && !self.tried.contains(&Method::Unwinding)
    }

    /// Tries the next tactic.
    pub fn advance(&mut self, deadline: &Deadline) -> Option<Finding> {
        let (tactic, units, pass) = self.queue.pop_front()?;
        let scale = limits::ALLOWANCE_SCALES[pass];
        let effort = Effort::new(units * scale, deadline.clone());
        let outcome = self.apply(tactic, scale as usize, &effort);
        // Ranking is worth another try whenever the invariants may have grown.
        let is_unfinished = outcome.is_err()
            || matches!(tactic, Tactic::Rank(_))
                && self
                    .queue
                    .iter()
                    .any(|next| matches!(next, (Tactic::Strengthen(_), _, later) if *later > pass));
        // Cutting into ever more regions seldom pays, so that gets one pass fewer.
        let passes = limits::ALLOWANCE_SCALES.len()
            - usize::from(matches!(
                tactic,
                Tactic::Rank(Regions::ByTestsAndOne | Regions::ByAll) | Tactic::Seek
            ));
        if is_unfinished && pass + 1 < passes {
            self.queue.push_back((tactic, units, pass + 1));
        }
        if let Ok(Some(finding)) = outcome {
            return Some(finding);
        }
        let checking = Effort::new(limits::UNITS_TO_CHECK, deadline.clone());
        let may_be_done = matches!(tactic, Tactic::Rank(_) | Tactic::Strengthen(_) | Tactic::Guess)
            && self.attempt.open().is_empty();
        if !may_be_done
            || !self.attempt.avoids_gaps(&self.subject, &checking.portion(units * scale))
        {
            return None;
        }
        self.attempt
            .certify(&self.subject, &checking)
            .map(|(proof, shapes)| Finding::Ranked(proof, shapes))
    }

    fn apply(
        &mut self,
        tactic: Tactic,
        scale: usize,
        effort: &Effort,
    ) -> Result<Option<Finding>, Exhausted> {
        let subject = &self.subject;
        self.tried.insert(match tactic {
            Tactic::Rank(Regions::Whole) | Tactic::Guess => Method::Ranking,
            Tactic::Rank(_) => Method::PiecewiseRanking,
            Tactic::Strengthen(_) => Method::Invariants,
            Tactic::Unwind => Method::Unwinding,
            Tactic::Sample => Method::RecurrentSets,
            Tactic::Seek | Tactic::Fuzz => Method::RepeatedStates,
        });
        match tactic {
            Tactic::Rank(regions) => self.attempt.rank(subject, regions, effort)?,
            Tactic::Strengthen(Level::Products) if !subject.vocabularies.is_nonlinear => {}
            Tactic::Strengthen(level) => {
                self.attempt.strengthen(subject, level, &self.seeds, effort)?;
                let ranking = Effort::new(100_000 * scale as u64, effort.deadline().clone());
                _ = self.attempt.rank(subject, Regions::Whole, &ranking);
            }
            Tactic::Guess => self.attempt.guess(subject, effort)?,
            Tactic::Unwind => {
                let walker = &subject.whole.walker;
                let mut unwinding = Unwinding::new(walker, walker.start());
                let is_complete = unwinding.run(usize::MAX, effort)? == Unwound::Completely;
                return Ok(is_complete.then_some(Finding::Unwound(unwinding.visits)));
            }
            Tactic::Sample => return self.sample(scale, effort),
            Tactic::Seek => return self.seek(scale, effort),
            Tactic::Fuzz => {
                let found = fuzz::fuzz(&subject.whole.walker, &mut self.sampler, effort)
                    .ok_or(Exhausted)?;
                return Ok(Some(Finding::Repeats(found.0, found.1)));
            }
        }
        Ok(None)
    }

    fn open_locations(&self) -> Vec<LocationId> {
        self.attempt.open().into_iter().flat_map(|at| self.attempt.cycles[at].clone()).collect()
    }

    /// Plain runs first, and for each that seems endless a few guesses at a recurrent set.
    fn sample(&mut self, scale: usize, effort: &Effort) -> Result<Option<Finding>, Exhausted> {
        let open = self.open_locations();
        for _ in 0..24 * scale {
            let recipe = self.sampler.recipe(&self.subject.system, effort);
            if self.seeds.len() < 16 && !recipe.prefix.is_empty() {
                self.seeds.push(recipe.clone());
            }
            if let Some(found) =
                pursue(&self.subject, &open, recipe, scale, &mut self.open_sets, effort)
            {
                return Ok(Some(found));
            }
            effort.spend(1)?;
        }
        Err(Exhausted)
    }

    fn seek(&mut self, scale: usize, effort: &Effort) -> Result<Option<Finding>, Exhausted> {
        let open = self.open_locations();
        let (mut seeker, sampler) = (Seeker::new(&self.subject, open.clone()), &mut self.sampler);
        for depth in 1..=(4 + self.subject.system.locations.len() + scale).min(40) {
            seeker.deepen(effort);
            let share = || effort.portion(effort.left() / 6);
            for kind in 0..4 {
                let recipe = match kind {
                    0 => seeker.lasso(sampler, &share()),
                    1 | 2 => seeker.drift(kind, sampler, &share()).filter(|_| depth < 12),
                    _ => seeker.survivor(sampler, &share()),
                };
                let Some(recipe) = recipe else { continue };
                if kind == 3 && self.seeds.len() < 24 {
                    self.seeds.push(recipe.clone());
                }
                if let Some(found) =
                    pursue(&self.subject, &open, recipe, scale, &mut self.open_sets, effort)
                {
                    return Ok(Some(found));
                }
            }
            effort.spend(1)?;
        }
        Err(Exhausted)
    }
}

/// Plays a recipe, and tries for a proof if it stays among the `open` locations.
fn pursue(
    subject: &Subject,
    open: &[LocationId],
    recipe: Recipe,
    scale: usize,
    tried: &mut Tried,
    effort: &Effort,
) -> Option<Finding> {
    let (system, share) = (&subject.system, effort.portion(effort.left() / 2));
    let wanted = 2 * recipe.prefix.len() + 60 * scale.min(8);
    let (mut run, mut length, mut stayed) = (stepcheck_check::Run::new(system), 0, 0);
    while stayed < wanted {
        share.spend(system[run.at].cost).ok()?;
        recipe.choose(length, &mut run);
        // A run whose values explode has not ended.
        if run.follow(run.next_edge()?).is_none() {
            break;
        }
        length += 1;
        stayed += usize::from(open.contains(&run.at));
    }
    let levels = [Level::Signs, Level::Bounds, Level::Relations, Level::Cases, Level::Products];
    let count = if scale == 1 { 3 } else { 4 + usize::from(subject.vocabularies.is_nonlinear) };
    let suspect = Suspect { recipe, length };
    (stayed > 0)
        .then(|| suspect.prove(subject, &levels[..count], tried, &share).ok()?)
        .flatten()
        .map(Finding::Recurs)
}
