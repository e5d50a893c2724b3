//! The Houdini method: weakens facts until every edge keeps them.
//!
//! The solver looks for a step that starts within the facts and ends outside. The state it ends in
//! is taken in like any other, until there is no such step. From the start of the program this
//! gives invariants; from the tail of an endless-looking run, a recurrent set.

use crate::facts::{Facts, Level};
use crate::guesses::{self, Guess};
use crate::limits;
use crate::samples::Samples;
use crate::vocabulary::{Vocabularies, push_new};
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Model, Term};
use stepcheck_system::{Edge, LocationId, Run, System};

pub struct Houdini<'s> {
    system: &'s System,
    /// `None` where nothing is looked for.
    facts: Vec<Option<Facts>>,
    level: Level,
    /// What was given, and after it the facts as of the last [`Self::refresh`].
    pub terms: Vec<Vec<Term>>,
    /// How many were given at each location.
    given: Vec<usize>,
    deciders: Deciders<'s>,
    /// How often each location's facts have been weakened.
    changes: Vec<usize>,
    /// For each edge that kept the facts, how many changes its premises had had by then.
    kept_at: Vec<Option<usize>>,
}

/// One for each location, made when it is first asked.
pub(crate) struct Deciders<'s> {
    system: &'s System,
    tries_bits_first: bool,
    made: Vec<Option<Box<Decider<'s>>>>,
}

impl<'s> Deciders<'s> {
    pub fn new(system: &'s System, tries_bits_first: bool) -> Self {
        Self { system, tries_bits_first, made: system.ids().map(|_| None).collect() }
    }

    pub fn at(&mut self, id: LocationId) -> &mut Decider<'s> {
        let make = || Decider::new(self.system.terms()).bits_first(self.tries_bits_first);
        self.made[id.0].get_or_insert_with(|| Box::new(make()))
    }
}

/// Conditions on a step from a location, which the facts are to rule out.
pub type Goal = (LocationId, Vec<Term>);

impl<'s> Houdini<'s> {
    /// Looks for facts at the locations `ids`, relying on what is `given`.
    pub fn new(
        system: &'s System,
        vocabularies: &Vocabularies,
        ids: &[LocationId],
        level: Level,
        given: Vec<Vec<Term>>,
    ) -> Self {
        let own = |id| ids.contains(&id).then(|| Facts::new(system, vocabularies, id, level));
        Self::of_facts(system, system.ids().map(own).collect(), level, given)
    }

    /// Looks for those of some facts about each location that are inductive.
    pub(crate) fn of_suggestions(
        system: &'s System,
        suggested: Vec<Vec<Term>>,
        given: Vec<Vec<Term>>,
    ) -> Self {
        let own = |(id, facts): (LocationId, Vec<Term>)| {
            let guesses = facts.into_iter().map(|fact| Guess { fact, weaker: None });
            (id != LocationId::START).then(|| Facts::of_guesses(guesses.collect()))
        };
        Self::of_facts(
            system,
            system.ids().zip(suggested).map(own).collect(),
            Level::Guesses,
            given,
        )
    }

    /// Looks for facts at every location of a system for safety, and starts from what fits the samples.
    pub(crate) fn sampled(
        system: &'s System,
        vocabularies: &Vocabularies,
        samples: &Samples,
        level: Level,
        given: Vec<Vec<Term>>,
    ) -> Self {
        let own = |id: LocationId| {
            let mut facts = match level {
                _ if id == LocationId::START => return None,
                Level::Fitted => Facts::of_guesses(guesses::from_samples(
                    system,
                    vocabularies,
                    id,
                    &samples.0[id.0],
                )),
                Level::Tables => Facts::of_table(system, vocabularies, id)?,
                _ => Facts::new(system, vocabularies, id, level),
            };
            // Bounds would fit the samples exactly, and then give way many times.
            for sample in samples.0[id.0].iter().filter(|_| level.is_guessing()) {
                facts.observe(&mut sample.evaluator(system.terms()), |term| term, true);
            }
            Some(facts)
        };
        Self::of_facts(system, system.ids().map(own).collect(), level, given)
    }

    fn of_facts(
        system: &'s System,
        facts: Vec<Option<Facts>>,
        level: Level,
        given: Vec<Vec<Term>>,
    ) -> Self {
        Self {
            system,
            facts,
            level,
            given: given.iter().map(Vec::len).collect(),
            terms: given,
            deciders: Deciders::new(system, level.is_guessing()),
            changes: vec![0; system.locations.len()],
            kept_at: Vec::new(),
        }
    }

    pub fn observe(&mut self, run: &Run) {
        if let Some(facts) = &mut self.facts[run.at.0] {
            facts.observe(&mut run.evaluator(), |term| term, true);
        }
    }

    pub fn refresh(&mut self) {
        self.system.ids().for_each(|id| self.refresh_at(id));
    }

    fn refresh_at(&mut self, id: LocationId) {
        if let Some(facts) = &self.facts[id.0] {
            let own = &mut self.terms[id.0];
            own.truncate(self.given[id.0]);
            let mut new = facts.terms(self.system.terms());
            new.retain(|fact| !own.contains(fact));
            own.extend(new);
        }
    }

    fn facts_at(&mut self, id: LocationId) -> &mut Facts {
        self.facts[id.0].as_mut().expect("edges lead to where facts are looked for")
    }

    pub fn check(&mut self, (id, conditions): &Goal, budget: &Budget) -> Outcome {
        self.deciders.at(*id).check(&self.system.given(*id, &self.terms, conditions), budget)
    }

    /// Adds to `invariants` the facts that hold on every run, and says whether any is new.
    pub fn strengthen(
        mut self,
        invariants: &mut [Vec<Term>],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        self.refresh();
        let edges = self.system.edges().filter(|edge| self.facts[edge.to.0].is_some());
        let edges: Vec<_> = edges.map(|edge| (edge, Term::TRUE)).collect();
        while self.weaken(&edges, budget)? {}
        let has_grown = self.terms.iter().zip(&self.given).any(|(all, &given)| all.len() > given);
        for (known, found) in invariants.iter_mut().zip(self.terms) {
            found.into_iter().for_each(|fact| push_new(known, fact));
        }
        Ok(has_grown)
    }

    /// Weakens the facts by one counterexample for each edge that has one, and says whether any
    /// had. Each edge comes with what is assumed of it, and the edges are the same each time.
    pub fn weaken(&mut self, edges: &[(&Edge, Term)], budget: &Budget) -> Result<bool, Stop> {
        let mut changed = false;
        self.kept_at.resize(edges.len(), None);
        for (at, &(edge, premise)) in edges.iter().enumerate() {
            let changes =
                Some(self.system.informants(edge.from).map(|id| self.changes[id.0]).sum());
            if self.kept_at[at] == changes {
                continue;
            }
            if self.weaken_along(edge, premise, budget)? {
                self.refresh_at(edge.to);
                self.changes[edge.to.0] += 1;
                changed = true;
            } else {
                self.kept_at[at] = changes;
            }
        }
        Ok(changed)
    }

    /// Takes in the state in which a counterexample ends, and says whether that changed anything.
    fn learn(&mut self, edge: &Edge, model: &Model) -> bool {
        let (system, values) = (self.system, &mut model.evaluator(self.system.terms()));
        self.facts_at(edge.to).observe(values, |term| system.after(edge, term), false)
    }

    fn weaken_along(&mut self, edge: &Edge, premise: Term, budget: &Budget) -> Result<bool, Stop> {
        let (system, terms, facts) = (
            self.system,
            self.system.terms(),
            self.terms[edge.to.0][self.given[edge.to.0]..].to_vec(),
        );
        budget.spend(3 * facts.len())?;
        let goal =
            |fact| (edge.from, vec![premise, edge.guard, terms.not(system.after(edge, fact))]);
        let is_guessing = self.level.is_guessing();
        let share =
            budget.portion(if is_guessing { limits::UNITS_FOR_ALL_GUESSES } else { u64::MAX });
        let model = match self.check(&goal(terms.all(facts.iter().copied())), &share) {
            Outcome::Unsat(_) => return Ok(false),
            Outcome::Sat(model) => Some(model),
            Outcome::Unknown(near_miss) => near_miss,
        };
        budget.spend(0)?;
        if model.is_some_and(|model| self.learn(edge, &model)) {
            return Ok(true);
        }
        if is_guessing {
            // One at a time each question is small, and one that is too hard costs only its own guess.
            let mut changed = false;
            for fact in facts {
                if !self.terms[edge.to.0].contains(&fact) {
                    continue;
                }
                match self.check(&goal(fact), &budget.portion(limits::UNITS_PER_GUESS)) {
                    Outcome::Unsat(_) => continue,
                    Outcome::Sat(model) if self.learn(edge, &model) => {}
                    _ => self.facts_at(edge.to).ban(fact),
                }
                budget.spend(0)?;
                self.refresh_at(edge.to);
                changed = true;
            }
            return Ok(changed);
        }
        let arithmetic = &self.deciders.at(edge.from).arithmetic;
        let mut doubtful: Vec<_> = facts
            .iter()
            .copied()
            .filter(|&fact| arithmetic.held(system.after(edge, fact)) == Some(false))
            .collect();
        if doubtful.is_empty() {
            let share = budget.left() / (1 + facts.len() as u64);
            doubtful = facts
                .into_iter()
                .filter(|&fact| !self.check(&goal(fact), &budget.portion(share)).is_unsat())
                .collect();
        }
        doubtful.iter().for_each(|&fact| self.facts_at(edge.to).ban(fact));
        Ok(!doubtful.is_empty())
    }
}
