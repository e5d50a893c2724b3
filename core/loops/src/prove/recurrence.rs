//! Turns a run that seems endless into a proof: guess a set from its tail, and close it.
//!
//! The facts that fit the tail are weakened until every step keeps them. If by then they still
//! rule out every way of leaving, they are a recurrent set. Coarse facts are tried first, as they
//! make the set that is easiest to read.

use super::Subject;
use super::samples::{Recipe, scalars};
use super::stem::reach;
use crate::limits;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use stepcheck_check::{Policy, RecurrentSet, Replayed, check_closed, check_divergence, escape};
use stepcheck_invariants::{Goal, Houdini, Level, support};
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::{Model, Term};
use stepcheck_system::{Cycle, Edge, LocationId, System};

/// The longest stem that is searched for a plainer one.
const POLISHED_STEPS: usize = 8;
/// The states at each end of a tail that facts are fitted to; the solver supplies any others.
const OBSERVED_STEPS: usize = 60;

/// A divergence that the checker has accepted.
#[derive(Clone)]
pub struct Recurrence {
    pub stem: Vec<Model>,
    pub set: RecurrentSet,
    pub replayed: Replayed,
    /// The loop that never ends, if the set also takes in others on the way to it.
    pub ahead: Option<LocationId>,
}

/// A run that was still going after `length` steps.
pub struct Suspect {
    pub recipe: Recipe,
    pub length: usize,
}

/// Sets that have been tried and found open, as their first facts.
pub type Tried = FxHashSet<(Vec<Vec<Term>>, Vec<Term>)>;

impl Suspect {
    pub fn prove(
        &self,
        subject: &Subject,
        open: &[Cycle],
        levels: &[Level],
        tried: &mut Tried,
        budget: &Budget,
    ) -> Result<Option<Recurrence>, Stop> {
        let system = &subject.system;
        let mut places = vec![LocationId::START];
        self.recipe.play(system, self.length, budget, |_, run| places.push(run.at));
        budget.spend(0)?;
        let late = (self.length / 2).max(self.recipe.prefix.len()).min(self.length);
        let mut cycle = places[late..].to_vec();
        cycle.sort();
        cycle.dedup();
        // A run that is long in an inner loop may be endless only in one around it.
        let around = open.iter().rev().filter(|open| {
            !cycle.contains(&open.head) && cycle.iter().all(|&id| open.contains(id))
        });
        let may_stay = open.iter().any(|open| cycle.contains(&open.head));
        let own = levels.iter().filter(|_| may_stay).map(|&level| (&cycle, level));
        let (first, finer) = (own.clone().take(1), own.skip(1));
        for (cycle, level) in
            first.chain(around.map(|open| (&open.members, Level::Signs))).chain(finer)
        {
            let early = 1 + places.iter().rposition(|place| !cycle.contains(place)).unwrap_or(0);
            for from in [early, late] {
                if let Some(set) = self.close(subject, cycle, from, level, tried, budget)?
                    && let Some(recurrence) = self.certify(subject, set, budget)
                {
                    return Ok(Some(recurrence));
                }
            }
        }
        Ok(None)
    }

    /// For a run that may yet be on its way to the `goal`, through loops that are proved to end.
    pub fn prove_ahead(
        &self,
        subject: &Subject,
        goal: &Cycle,
        tried: &mut Tried,
        budget: &Budget,
    ) -> Result<Option<Recurrence>, Stop> {
        let (system, from, mut members) = (&subject.system, self.recipe.prefix.len(), Vec::new());
        self.recipe.play(system, from, budget, |_, run| members = vec![run.at]);
        let is_onward = |members: &[LocationId], edge: &Edge| {
            members.contains(&edge.from)
                && !members.contains(&edge.to)
                && (goal.contains(edge.to) || edge.to < goal.head && !goal.contains(edge.from))
        };
        while let Some(edge) = system.edges().find(|edge| is_onward(&members, edge)) {
            members.push(edge.to);
        }
        if !members.contains(&goal.head) {
            return Ok(None);
        }
        members.sort();
        let set = self.close(subject, &members, from, Level::Bounds, tried, budget)?;
        let recurrence = set.and_then(|set| self.certify(subject, set, budget));
        Ok(recurrence.map(|recurrence| Recurrence { ahead: Some(goal.head), ..recurrence }))
    }

    fn close(
        &self,
        subject: &Subject,
        cycle: &[LocationId],
        from: usize,
        level: Level,
        tried: &mut Tried,
        budget: &Budget,
    ) -> Result<Option<RecurrentSet>, Stop> {
        let (system, terms, policy) =
            (&subject.system, subject.system.terms(), &self.recipe.policy);
        let mut houdini = Houdini::new(
            system,
            &subject.vocabularies,
            cycle,
            level,
            vec![Vec::new(); system.locations.len()],
        );
        self.recipe.play(system, self.length, budget, |step, run| {
            if step >= from
                && (step < from + OBSERVED_STEPS || step + OBSERVED_STEPS / 4 > self.length)
            {
                _ = budget.spend(20 + system[run.at].cost);
                houdini.observe(run);
            }
        });
        houdini.refresh();
        let obeyed: Vec<_> = cycle.iter().map(|&id| policy.is_obeyed(system, id)).collect();
        let key = (houdini.terms.clone(), obeyed.clone());
        if tried.contains(&key) {
            return Ok(None);
        }
        let anywhere = cycle.iter().map(|&id| (id, Term::TRUE)).collect();
        let exits: Vec<Goal> = cycle
            .iter()
            .zip(&obeyed)
            .map(|(&id, &obeyed)| (id, vec![obeyed, escape(system, id, &anywhere)]))
            .collect();
        let edges: Vec<_> = system
            .edges_within(cycle)
            .map(|edge| (edge, policy.is_obeyed(system, edge.from)))
            .collect();
        loop {
            if !exits.iter().all(|exit| houdini.check(exit, budget).is_unsat()) {
                budget.spend(0)?;
                tried.insert(key);
                return Ok(None);
            }
            if !houdini.weaken(&edges, budget)? {
                break;
            }
        }
        let polish = Budget::new(4 * limits::UNITS_TO_POLISH, budget.deadline().clone());
        let mut facts =
            support(system, &houdini.terms, &edges, exits, &polish).unwrap_or(houdini.terms);
        let set_of = |facts: &[Vec<Term>]| RecurrentSet {
            conditions: cycle
                .iter()
                .map(|&id| (id, terms.all(facts[id.0].iter().copied())))
                .collect(),
            policy: policy.clone(),
        };
        for &id in cycle {
            for at in (0..facts[id.0].len()).rev().filter(|_| polish.left() > 0) {
                let fact = facts[id.0].remove(at);
                if check_closed(system, &set_of(&facts), &polish).is_err() {
                    facts[id.0].insert(at, fact);
                }
            }
        }
        Ok(Some(set_of(&facts)))
    }

    fn certify(&self, subject: &Subject, set: RecurrentSet, budget: &Budget) -> Option<Recurrence> {
        let (checking, mut entry) =
            (Budget::new(limits::UNITS_TO_CHECK, budget.deadline().clone()), None);
        self.recipe.play(&subject.system, self.length, &checking, |step, run| {
            if entry.is_none()
                && set
                    .conditions
                    .get(&run.at)
                    .is_some_and(|&condition| run.evaluator().holds(condition))
            {
                entry = Some(step);
            }
        });
        let stem = self.recipe.stem(&subject.system, entry?);
        let plainer = reach(
            &subject.whole,
            &set.conditions,
            stem.len().min(POLISHED_STEPS),
            &checking.portion(limits::UNITS_TO_POLISH),
        );
        plainer.into_iter().chain([stem]).find_map(|stem| {
            let replayed = check_divergence(&subject.whole, &stem, &set, &checking).ok()?;
            Some(Recurrence { stem, set: set.clone(), replayed, ahead: None })
        })
    }
}

/// The policy that makes the same choices as some steps did, whenever it is in the same state.
pub fn imitation(system: &System, recipe: &Recipe, from: usize, budget: &Budget) -> Policy {
    let (terms, mut policy) = (system.terms(), recipe.policy.clone());
    let mut seen = FxHashSet::default();
    recipe.play(system, recipe.prefix.len(), budget, |step, run| {
        let Some(choices) = recipe.prefix.get(step).filter(|_| step >= from) else { return };
        let is_state = terms.all(
            scalars(system, run)
                .into_iter()
                .map(|(var, value)| terms.eq(var, terms.constant(terms.sort(var), value))),
        );
        for input in Policy::choices(system, run.at) {
            let Some(value) = choices.scalars.get(&input) else { continue };
            let (value, key) = (terms.constant(terms.sort(input), value.clone()), (run.at, input));
            let otherwise = if seen.insert(key) { value } else { policy.0[&key] };
            policy.0.insert(key, terms.ite(is_state, value, otherwise));
        }
    });
    policy
}

/// A condition at a loop's head, with what follows from it at the heads of the loops within.
pub fn carry_through(
    subject: &Subject,
    head: LocationId,
    condition: Term,
    inner: &[LocationId],
    policy: &Policy,
    budget: &Budget,
) -> Option<BTreeMap<LocationId, Term>> {
    let (system, terms) = (&subject.system, subject.system.terms());
    let mut houdini = Houdini::new(
        system,
        &subject.vocabularies,
        inner,
        Level::Relations,
        vec![Vec::new(); system.locations.len()],
    );
    houdini.refresh();
    houdini.terms[head.0] = vec![condition];
    let edges = system.edges().filter(|edge| {
        inner.contains(&edge.to) && (edge.from == head || inner.contains(&edge.from))
    });
    let edges: Vec<_> = edges.map(|edge| (edge, policy.is_obeyed(system, edge.from))).collect();
    while houdini.weaken(&edges, budget).ok()? {}
    Some(
        inner
            .iter()
            .chain([&head])
            .map(|&id| (id, terms.all(houdini.terms[id.0].iter().copied())))
            .collect(),
    )
}
