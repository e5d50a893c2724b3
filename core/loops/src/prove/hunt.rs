//! Looks for a run that never ends: among random runs, and among those that the solver suggests.

use super::lasso::Seeker;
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
/// The deepest that the solver is asked about, and the deepest for a drift.
const SEEK_DEPTH: usize = 40;
const DRIFT_DEPTH: usize = 12;

pub struct Hunter {
    subject: Rc<Subject>,
    sampler: Sampler,
    seeds: Vec<Recipe>,
    tried: Tried,
}

#[derive(Clone, Copy, PartialEq)]
enum Quarry {
    Lasso,
    Drift(usize),
    Survivor,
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
            if let Some(found) = self.pursue(open, recipe, scale, budget) {
                return Ok(found);
            }
            budget.spend(1)?;
        }
        Err(Stop::Work)
    }

    pub fn probe(&mut self, open: &[Cycle], budget: &Budget) -> Result<Option<Finding>, Stop> {
        let subject = self.subject.clone();
        let mut seeker = Seeker::new(&subject, open);
        let mut extremes = seeker.extremes();
        for _ in 0..(2 * subject.system.locations.len()).min(SEEK_DEPTH) {
            if extremes.is_empty() {
                break;
            }
            seeker.deepen(budget);
            while let Some(recipe) = seeker.reach_one(&mut extremes, &mut self.sampler, budget) {
                if let Some(found) = self.pursue(open, recipe, 1, &budget.afresh(4 * budget.left()))
                {
                    return Ok(Some(found));
                }
            }
            budget.spend(1)?;
        }
        Ok(None)
    }

    pub fn seek(&mut self, open: &[Cycle], scale: usize, budget: &Budget) -> Result<Finding, Stop> {
        use Quarry::*;
        let subject = self.subject.clone();
        let mut seeker = Seeker::new(&subject, open);
        for depth in 1..=(4 + subject.system.locations.len() + scale).min(SEEK_DEPTH) {
            seeker.deepen(budget);
            for quarry in [Lasso, Drift(1), Drift(2), Survivor] {
                let (sampler, share) = (&mut self.sampler, budget.portion(budget.left() / 6));
                let recipe = match quarry {
                    Lasso => seeker.lasso(sampler, &share),
                    Drift(period) if depth < DRIFT_DEPTH => seeker.drift(period, sampler, &share),
                    Drift(_) => None,
                    Survivor => seeker.survivor(sampler, &share),
                };
                let Some(recipe) = recipe else { continue };
                if quarry == Survivor && self.seeds.len() < SEEDS + SEEDS / 2 {
                    self.seeds.push(recipe.clone());
                }
                if let Some(found) = self.pursue(open, recipe, scale, budget) {
                    return Ok(found);
                }
            }
            budget.spend(1)?;
        }
        Err(Stop::Work)
    }

    /// Plays a recipe, and tries for a proof if it stays within the `open` cycles.
    fn pursue(
        &mut self,
        open: &[Cycle],
        recipe: Recipe,
        scale: usize,
        budget: &Budget,
    ) -> Option<Finding> {
        use Level::*;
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
        let count = if scale == 1 { 3 } else { 4 + usize::from(subject.vocabularies.is_nonlinear) };
        let levels = &[Signs, Bounds, Relations, Cases, Products][..count];
        let suspect = (stayed > 0).then_some(Suspect { recipe, length })?;
        let recurrence = suspect.prove(subject, open, levels, &mut self.tried, &share).ok()??;
        Some(Finding::Recurs(subject.clone(), Box::new(recurrence)))
    }
}
