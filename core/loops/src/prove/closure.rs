//! Weakens facts until every edge keeps them, and then finds which of them a proof needs.
//!
//! The solver looks for a step that starts within the facts and ends outside. The state it ends in
//! is taken in like any other, until there is no such step (the Houdini method). From the start of
//! the program this gives invariants; from the tail of an endless-looking run, a recurrent set.

use super::Subject;
use super::facts::{Facts, Level};
use rustc_hash::FxHashSet;
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Term, Terms};
use stepcheck_system::{Edge, LocationId, Run, System};

/// A fact with more subterms than this is used only if it must be.
const PLAIN_SUBTERMS: usize = 7;

pub struct Closure<'s> {
    system: &'s System,
    /// `None` where nothing is looked for.
    facts: Vec<Option<Facts>>,
    /// The facts as terms, as of the last [`Self::refresh`]; elsewhere, what was given.
    pub terms: Vec<Vec<Term>>,
    deciders: Deciders<'s>,
    /// How often each location's facts have been weakened.
    changes: Vec<usize>,
    /// For each edge that kept the facts, how many changes its premises had had by then.
    kept_at: Vec<Option<usize>>,
}

/// One for each location, made when it is first asked.
struct Deciders<'s>(&'s Terms, Vec<Option<Box<Decider<'s>>>>);

impl<'s> Deciders<'s> {
    fn new(system: &'s System) -> Self {
        Self(system.terms(), system.ids().map(|_| None).collect())
    }

    fn at(&mut self, id: LocationId) -> &mut Decider<'s> {
        self.1[id.0].get_or_insert_with(|| Box::new(Decider::new(self.0)))
    }
}

/// Conditions on a step from a location, which the facts are to rule out.
pub type Goal = (LocationId, Vec<Term>);

impl<'s> Closure<'s> {
    /// Looks for facts at the locations `ids`, relying on what is `given` of the others.
    pub fn new(
        subject: &'s Subject,
        ids: &[LocationId],
        level: Level,
        given: Vec<Vec<Term>>,
    ) -> Self {
        let system = &subject.system;
        let own =
            |id| ids.contains(&id).then(|| Facts::new(system, &subject.vocabularies, id, level));
        Self {
            system,
            facts: system.ids().map(own).collect(),
            terms: given,
            deciders: Deciders::new(system),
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
            self.terms[id.0] = facts.terms(self.system.terms());
        }
    }

    fn facts_at(&mut self, id: LocationId) -> &mut Facts {
        self.facts[id.0].as_mut().expect("edges lead to where facts are looked for")
    }

    pub fn check(&mut self, (id, conditions): &Goal, budget: &Budget) -> Outcome {
        self.deciders.at(*id).check(&self.system.given(*id, &self.terms, conditions), budget)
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

    fn weaken_along(&mut self, edge: &Edge, premise: Term, budget: &Budget) -> Result<bool, Stop> {
        let (system, terms, facts) =
            (self.system, self.system.terms(), self.terms[edge.to.0].clone());
        budget.spend(3 * facts.len())?;
        let goal =
            |fact| (edge.from, vec![premise, edge.guard, terms.not(system.after(edge, fact))]);
        let model = match self.check(&goal(terms.all(facts.iter().copied())), budget) {
            Outcome::Unsat(_) => return Ok(false),
            Outcome::Sat(model) => Some(model),
            Outcome::Unknown(near_miss) => near_miss,
        };
        budget.spend(0)?;
        let target = self.facts_at(edge.to);
        if model.is_some_and(|model| {
            target.observe(&mut model.evaluator(terms), |term| system.after(edge, term), false)
        }) {
            return Ok(true);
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

/// Those of the closed `facts` that rule out the goals, with those that keep them in turn.
pub fn support(
    system: &System,
    facts: &[Vec<Term>],
    edges: &[(&Edge, Term)],
    mut goals: Vec<Goal>,
    budget: &Budget,
) -> Option<Vec<Vec<Term>>> {
    let terms = system.terms();
    let mut deciders = Deciders::new(system);
    let mut needed = FxHashSet::default();
    while let Some((id, conditions)) = goals.pop() {
        let mut premises = system.premises(id, facts);
        premises.sort_by_cached_key(|premise| terms.subterms([premise.0]).len() > PLAIN_SUBTERMS);
        // What is needed anyway is offered first, then ever more of the rest, plainest first.
        let mut offered = 0;
        let used = loop {
            let chosen = premises
                .iter()
                .enumerate()
                .filter(|(at, premise)| *at < offered || needed.contains(&premise.1));
            let chosen: Vec<_> = chosen.map(|(_, premise)| *premise).collect();
            let assumptions: Vec<_> =
                chosen.iter().map(|premise| premise.0).chain(conditions.iter().copied()).collect();
            match deciders.at(id).check(&assumptions, budget) {
                Outcome::Unsat(core) => {
                    break core
                        .into_iter()
                        .filter_map(|at| Some(chosen.get(at)?.1))
                        .collect::<Vec<_>>();
                }
                _ if offered >= premises.len() => return None,
                _ => offered = 4 * offered + 4,
            }
        };
        for (owner, at) in used.into_iter().filter(|&fact| needed.insert(fact)) {
            let breaks = |&(edge, premise): &(&Edge, Term)| {
                (
                    edge.from,
                    vec![premise, edge.guard, terms.not(system.after(edge, facts[owner.0][at]))],
                )
            };
            goals.extend(edges.iter().filter(|(edge, _)| edge.to == owner).map(breaks));
        }
    }
    let kept = |id: LocationId| {
        facts[id.0]
            .iter()
            .enumerate()
            .filter(|(at, _)| needed.contains(&(id, *at)))
            .map(|pair| *pair.1)
            .collect()
    };
    Some(system.ids().map(kept).collect())
}
