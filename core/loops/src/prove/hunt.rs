//! Looks for a run that never ends: among random runs, and among those that the solver suggests.

use super::lasso::Seeker;
use super::overshoot::overshoots;
use super::recurrence::{Suspect, Tried};
use super::{Finding, Level, Recipe, Sampler, Subject};
use std::rc::Rc;
use stepcheck_protocol::{Budget, Stop};
use stepcheck_system::{Cycle, Run};

/// Random runs in the first pass, and how many runs are kept to seed invariants.
const SAMPLES: usize = 24;
const SEEDS: usize = 16;
/// Steps that a run must stay in an open cycle to seem endless, in the first pass.
const STEPS_TO_SUSPECT: usize = 60;
/// Runs that are tried for each extreme bound. Each has survived longer than the one before.
const PROBES: usize = 3;
/// The deepest that the solver is asked about.
const SEEK_DEPTH: usize = 40;

pub struct Hunter {
    subject: Rc<Subject>,
    sampler: Sampler,
    seeds: Vec<Recipe>,
    tried: Tried,
}

impl Hunter {
    pub fn new(subject: Rc<Subject>) -> Self {
        let sampler = Sampler::new(&subject.vocabularies);
        Self { subject, sampler, seeds: Vec::new(), tried: Tried::default() }
    }

    /// Runs for invariants to start from.
    pub fn seeds(&mut self, budget: &Budget) -> &[Recipe] {
        if self.seeds.is_empty() {
            let budget = budget.portion(budget.left() / 8);
            let recipe = |_| self.sampler.recipe(&self.subject.system, &budget);
            self.seeds = (0..SEEDS / 2).map(recipe).collect();
        }
        &self.seeds
    }

    pub fn sample(
        &mut self,
        open: &[Cycle],
        scale: usize,
        budget: &Budget,
    ) -> Result<Finding, Stop> {
        // A question about floats goes to the bit-blaster, where even a short one is costly.
        let budget = &budget
            .afresh(budget.left() * if self.subject.vocabularies.has_floats { 12 } else { 1 });
        for _ in (0..SAMPLES * scale).filter(|_| !open.is_empty()) {
            let recipe = self.sampler.recipe(&self.subject.system, budget);
            if self.seeds.len() < SEEDS && !recipe.prefix.is_empty() {
                self.seeds.push(recipe.clone());
            }
            if let Some(found) = self.pursue(open, recipe, scale, self.levels(scale), budget) {
                return Ok(found);
            }
            budget.spend(1)?;
        }
        Err(Stop::Work)
    }

    pub fn probe(&mut self, open: &[Cycle], budget: &Budget) -> Result<Option<Finding>, Stop> {
        let subject = self.subject.clone();
        let mut seeker = Seeker::new(&subject, open);
        let mut goals: Vec<_> = seeker.extremes().into_iter().map(|goal| (goal, 0)).collect();
        for _ in 0..(2 * subject.system.locations.len() + PROBES).min(SEEK_DEPTH) {
            goals.retain(|&(_, tries)| tries < PROBES);
            if goals.is_empty() {
                break;
            }
            seeker.deepen(budget);
            for (goal, tries) in &mut goals {
                let Some(recipe) = seeker.reach(*goal, &mut self.sampler, budget) else { continue };
                *tries += 1;
                if let Some(found) = self.pursue(
                    open,
                    recipe,
                    1,
                    &[Level::Bounds],
                    &budget.afresh(8 * budget.left()),
                ) {
                    return Ok(Some(found));
                }
            }
            budget.spend(1)?;
        }
        Ok(None)
    }

    /// A huge count may keep an earlier loop busy for longer than any run can be followed. The
    /// recurrent set then takes in that loop too.
    pub fn overshoot(&mut self, open: &[Cycle], budget: &Budget) -> Result<Option<Finding>, Stop> {
        let subject = self.subject.clone();
        let extremes = Seeker::new(&subject, open).extremes();
        let is_exposed = |cycle: &&Cycle| extremes.iter().any(|goal| goal.0 == cycle.head);
        let Some(goal) = open.iter().find(is_exposed) else { return Ok(None) };
        let mut outcome = Ok(None);
        for recipe in overshoots(&subject.system, &budget.afresh(budget.left())) {
            let (length, share) =
                (recipe.prefix.len() + STEPS_TO_SUSPECT, budget.afresh(budget.left()));
            if recipe.play(&subject.system, length, &share, |_, _| {}) == length
                && let Ok(Some(found)) = (Suspect { recipe, length }).prove_ahead(
                    &subject,
                    goal,
                    &mut self.tried,
                    &share,
                )
            {
                return Ok(Some(Finding::Recurs(subject.clone(), Box::new(found))));
            }
            outcome = outcome.and(share.spend(0).map(|()| None));
        }
        outcome
    }

    pub fn seek(&mut self, open: &[Cycle], scale: usize, budget: &Budget) -> Result<Finding, Stop> {
        let subject = self.subject.clone();
        let mut seeker = Seeker::new(&subject, open);
        for _ in 0..(4 + subject.system.locations.len() + scale).min(SEEK_DEPTH) {
            seeker.deepen(budget);
            let share = || budget.portion(budget.left() / 6);
            let lasso = seeker.lasso(&mut self.sampler, &share());
            let survivor = seeker.survivor(&mut self.sampler, &share());
            if self.seeds.len() < SEEDS + SEEDS / 2 {
                self.seeds.extend(survivor.clone());
            }
            for recipe in lasso.into_iter().chain(survivor) {
                if let Some(found) = self.pursue(open, recipe, scale, self.levels(scale), budget) {
                    return Ok(found);
                }
            }
            budget.spend(1)?;
        }
        Err(Stop::Work)
    }

    /// The kinds of fact that a recurrent set is made from, coarsest first.
    fn levels(&self, scale: usize) -> &'static [Level] {
        use Level::*;
        let count =
            if scale == 1 { 3 } else { 4 + usize::from(self.subject.vocabularies.is_nonlinear) };
        &[Signs, Bounds, Relations, Cases, Products][..count]
    }

    /// Plays a recipe, and tries for a proof if it stays within the `open` cycles.
    fn pursue(
        &mut self,
        open: &[Cycle],
        recipe: Recipe,
        scale: usize,
        levels: &[Level],
        budget: &Budget,
    ) -> Option<Finding> {
        let (subject, share) = (&self.subject, budget.portion(budget.left() / 2));
        let wanted = 2 * recipe.prefix.len() + STEPS_TO_SUSPECT * scale.min(8);
        let (mut run, mut length, mut stayed) = (Run::new(&subject.system), 0, 0);
        while stayed < wanted {
            share.spend(subject.system[run.at].cost).ok()?;
            recipe.choose(length, &mut run);
            // A run whose values explode has not ended.
            if run.follow(run.next_edge()?).is_none() {
                break;
            }
            length += 1;
            stayed += usize::from(open.iter().any(|cycle| cycle.contains(run.at)));
        }
        let suspect = (stayed > 0).then_some(Suspect { recipe, length })?;
        let recurrence = suspect.prove(subject, open, levels, &mut self.tried, &share).ok()??;
        Some(Finding::Recurs(subject.clone(), Box::new(recurrence)))
    }
}
