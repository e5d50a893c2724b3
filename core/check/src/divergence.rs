//! Checks a proof that some run never ends: a stem that leads into a recurrent set.
//!
//! A set of states is *recurrent* if every one of them has a step to another. A policy says what
//! the program's arbitrary values are to be on those steps; the step must work whatever all other
//! unknowns are. The stem is run on the system, and then again by the interpreter, which shares
//! nothing with it but the compiled program.

use crate::limits;
use crate::obligation::{Obligation, Rejection, Rule, discharge};
use crate::replay::{Recorder, Replayed};
use std::collections::BTreeMap;
use stepcheck_protocol::Budget;
use stepcheck_solver::{Model, Term};
use stepcheck_symex::Draw;
use stepcheck_system::{LocationId, Place, Run, System};

/// Values for some of the inputs of each location, in terms of its variables.
#[derive(Clone, Debug, Default)]
pub struct Policy(pub BTreeMap<(LocationId, Term), Term>);

#[derive(Clone, Debug, Default)]
pub struct RecurrentSet {
    /// It has no states at the other locations.
    pub conditions: BTreeMap<LocationId, Term>,
    pub policy: Policy,
}

impl Policy {
    /// The inputs of a location that a policy may set: those that a witness can.
    pub fn choices(system: &System, id: LocationId) -> Vec<Term> {
        let drawn = |input: &Term| {
            system[id]
                .draws
                .iter()
                .any(|draw| matches!(draw, Draw::Value { term, .. } if term == input))
        };
        system[id].inputs.iter().copied().filter(drawn).collect()
    }

    fn at(&self, id: LocationId) -> impl Iterator<Item = (Term, Term)> {
        self.0
            .range((id, Term::FALSE)..)
            .take_while(move |(key, _)| key.0 == id)
            .map(|(key, value)| (key.1, *value))
    }

    /// That a step from `id` is a real one, and obeys the policy.
    pub fn is_obeyed(&self, system: &System, id: LocationId) -> Term {
        let terms = system.terms();
        terms.all(
            self.at(id).map(|(input, value)| terms.eq(input, value)).chain([system.is_exact(id)]),
        )
    }

    /// Sets the inputs of the run's next step.
    pub fn apply(&self, run: &mut Run) {
        let mut values = run.evaluator();
        let chosen: Vec<_> =
            self.at(run.at).map(|(input, value)| (input, values.value(value))).collect();
        run.values.scalars.extend(chosen);
    }
}

/// That no edge leads from `id` to a state that satisfies its location's condition.
pub fn escape(system: &System, id: LocationId, conditions: &BTreeMap<LocationId, Term>) -> Term {
    let terms = system.terms();
    let stays = system[id].edges.iter().filter_map(|edge| {
        Some(terms.and(edge.guard, system.after(edge, *conditions.get(&edge.to)?)))
    });
    terms.not(terms.any(stays))
}

pub fn check_closed(system: &System, set: &RecurrentSet, budget: &Budget) -> Result<(), Rejection> {
    discharge(system, &set.obligations(system)?, budget)
}

impl RecurrentSet {
    pub fn obligations(&self, system: &System) -> Result<Vec<Obligation>, Rejection> {
        let closure = |(&id, &condition): (&LocationId, &Term)| {
            let choices = Policy::choices(system, id);
            let is_fair = |(input, value)| choices.contains(&input) && system.is_over(id, value);
            if !self.policy.at(id).all(is_fair)
                || !system.is_over(id, condition)
                || matches!(system[id].place, Place::Return(_))
            {
                return Err(Rejection::Mismatch);
            }
            let conditions = vec![
                condition,
                self.policy.is_obeyed(system, id),
                escape(system, id, &self.conditions),
            ];
            Ok(Obligation { rule: Rule::Closure, location: id, conditions })
        };
        self.conditions.iter().map(closure).collect()
    }
}

/// `stem` has the inputs of each step from the start.
pub fn check_divergence(
    system: &System,
    stem: &[Model],
    set: &RecurrentSet,
    budget: &Budget,
) -> Result<Replayed, Rejection> {
    check_closed(system, set, budget)?;
    let mut recorder = Recorder::new(system);
    for choices in stem {
        recorder.run.choose(choices);
        recorder.step().ok_or(Rejection::Mismatch)?;
    }
    let run = &recorder.run;
    if !set.conditions.get(&run.at).is_some_and(|&condition| run.evaluator().holds(condition)) {
        return Err(Rejection::Mismatch);
    }
    recorder.end_stem();
    for _ in 0..limits::REPLAYED_ROUNDS {
        set.policy.apply(&mut recorder.run);
        // Within the set, only a value that outgrows the limit stops the run.
        if recorder.step().is_none() {
            break;
        }
    }
    recorder.replay(budget).ok_or(Rejection::Mismatch)
}
