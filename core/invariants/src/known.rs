//! What is known to hold on every run of a system for safety. Each search builds on those before it.

use crate::facts::Level;
use crate::houdini::Houdini;
use crate::limits;
use crate::samples::Samples;
use crate::vocabulary::Vocabularies;
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::Term;
use stepcheck_system::System;

pub struct Known {
    /// For each location.
    pub invariants: Vec<Vec<Term>>,
    /// Made when templates are first tried.
    guides: Option<(Vocabularies, Samples)>,
}

impl Known {
    pub fn nothing(system: &System) -> Self {
        Self { invariants: vec![Vec::new(); system.locations.len()], guides: None }
    }

    /// Adds what is inductive of a level's templates, and says whether any of that is new.
    pub fn try_templates(
        &mut self,
        system: &System,
        level: Level,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (vocabularies, samples) = self.guides.get_or_insert_with(|| {
            (Vocabularies::new(system), Samples::new(system, &budget.afresh(limits::SAMPLING_WORK)))
        });
        Houdini::sampled(system, vocabularies, samples, level, self.invariants.clone())
            .strengthen(&mut self.invariants, budget)
    }

    /// The same for facts about each location that some other method suggests.
    pub fn try_facts(
        &mut self,
        system: &System,
        facts: Vec<Vec<Term>>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if facts.iter().all(Vec::is_empty) {
            return Ok(false);
        }
        Houdini::of_suggestions(system, facts, self.invariants.clone())
            .strengthen(&mut self.invariants, budget)
    }
}
