//! Weakens facts until every edge keeps them, and then finds which of them a proof needs.
//!
//! The solver looks for a step that starts within the facts and ends outside. The state it ends in
//! is taken in like any other, until there is no such step (the Houdini method). From the start of
//! the program this gives invariants; from the tail of an endless-looking run, a recurrent set.

use super::facts::{Facts, Level};
use super::vocabulary::Vocabularies;
use rustc_hash::FxHashSet;
use stepcheck_check::{Edge, LocationId, System};
use stepcheck_linear::{Decider, Effort, Exhausted, Outcome};
use stepcheck_solver::Term;

/// A fact with more subterms than this is used only if it must be.
const PLAIN_SUBTERMS: usize = 7;

pub struct Closure<'s> {
    system: &'s System,
    pub facts: Vec<Facts>,
    /// The facts as terms, as of the last [`Self::refresh`].
    pub terms: Vec<Vec<Term>>,
    deciders: Vec<Decider<'s>>,
}

/// Conditions on a step from a location, which the facts are to rule out.
pub type Goal = (LocationId, Vec<Term>);

impl<'s> Closure<'s> {
    pub fn new(system: &'s System, vocabularies: &Vocabularies, level: Level) -> Self {
        let facts = system.ids().map(|id| Facts::new(system, vocabularies, id, level)).collect();
        let deciders = system.ids().map(|_| Decider::new(system.terms())).collect();
        Self { system, facts, terms: Vec::new(), deciders }
    }

    pub fn refresh(&mut self) {
        self.terms = self.facts.iter().map(|facts| facts.terms(self.system.terms())).collect();
        self.terms[LocationId::START.0].clear();
    }

    pub fn check(&mut self, (id, conditions): &Goal, effort: &Effort) -> Outcome {
        self.deciders[id.0].check(&self.system.given(*id, &self.terms, conditions), effort)
    }

    /// Weakens the facts by one counterexample for each edge that has one, and says whether any
    /// had. Each edge comes with what is assumed of it.
    pub fn weaken(&mut self, edges: &[(&Edge, Term)], effort: &Effort) -> Result<bool, Exhausted> {
        let mut changed = false;
        for &(edge, premise) in edges {
            if self.weaken_along(edge, premise, effort)? {
                self.terms[edge.to.0] = self.facts[edge.to.0].terms(self.system.terms());
                changed = true;
            }
        }
        Ok(changed)
    }

    fn weaken_along(
        &mut self,
        edge: &Edge,
        premise: Term,
        effort: &Effort,
    ) -> Result<bool, Exhausted> {
        let (system, terms, facts) =
            (self.system, self.system.terms(), self.terms[edge.to.0].clone());
        effort.spend(3 * facts.len())?;
        let goal =
            |fact| (edge.from, vec![premise, edge.guard, terms.not(system.after(edge, fact))]);
        let model = match self.check(&goal(terms.all(facts.iter().copied())), effort) {
            Outcome::Unsat(_) => return Ok(false),
            Outcome::Sat(model) => Some(model),
            Outcome::Unknown(near_miss) => near_miss,
        };
        effort.spend(0)?;
        let target = &mut self.facts[edge.to.0];
        if model.is_some_and(|model| {
            target.observe(&mut model.evaluator(terms), |term| system.after(edge, term), false)
        }) {
            return Ok(true);
        }
        let arithmetic = &self.deciders[edge.from.0].arithmetic;
        let mut doubtful: Vec<_> = facts
            .iter()
            .copied()
            .filter(|&fact| arithmetic.held(system.after(edge, fact)) == Some(false))
            .collect();
        if doubtful.is_empty() {
            let share = effort.left() / (1 + facts.len() as u64);
            doubtful = facts
                .into_iter()
                .filter(|&fact| !self.check(&goal(fact), &effort.portion(share)).is_unsat())
                .collect();
        }
        doubtful.iter().for_each(|&fact| self.facts[edge.to.0].ban(fact));
        Ok(!doubtful.is_empty())
    }
}

/// Those of the closed `facts` that rule out the goals, with those that keep them in turn.
pub fn support(
    system: &System,
    facts: &[Vec<Term>],
    edges: &[(&Edge, Term)],
    mut goals: Vec<Goal>,
    effort: &Effort,
) -> Option<Vec<Vec<Term>>> {
    let terms = system.terms();
    let mut deciders: Vec<_> = system.ids().map(|_| Decider::new(terms)).collect();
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
            match deciders[id.0].check(&assumptions, effort) {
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
