//! Judges a ranking function.
//!
//! The rounds of inner loops lie between two visits to the head, so the claim is carried through
//! them: the value that the function had at the head becomes a variable of theirs, and invariants
//! say how it relates to the present one.

use super::Case;
use super::meaning::Meaning;
use crate::explain::deciding_parts;
use crate::prove::{Attempt, Certified, Level, Scope, Subject};
use std::rc::Rc;
use stepcheck_check::{Argument, check_invariants, descends};
use stepcheck_linear::{Decider, Outcome};
use stepcheck_protocol::loops::Judgement;
use stepcheck_solver::{Model, Term};
use stepcheck_system::{Edge, LocationId, System};

impl Case<'_> {
    fn function(&self, meaning: &Meaning) -> Result<Vec<Term>, Judgement> {
        self.parts.iter().map(|part| meaning.integer(part)).collect()
    }

    pub(super) fn ranking(&self) -> Result<Judgement, Judgement> {
        let none = vec![Vec::new(); self.whole.locations.len()];
        let levels = [None, Some(Level::Relations), Some(Level::Cases)];
        Ok(self.descends(&self.function(&self.exact)?, none, &levels))
    }

    /// With the invariants of the page's proof. That has a function for each inner loop too, which
    /// the student is not asked for, so any claim that equals its function at the head is a proof.
    pub(super) fn ranking_beside(&self, own: &Certified) -> Result<Judgement, Judgement> {
        let (terms, invariants) = (self.whole.terms(), &own.proof.invariants);
        let mut cycles = self.whole.cycles.iter().zip(&own.proof.arguments);
        let argument = cycles.find(|(cycle, _)| cycle.head == self.head).map(|pair| pair.1);
        let exact = self.function(&self.exact)?;
        if let Some(Some(Argument::Ranking(ranks, _))) = argument {
            let checked = deciding_parts(self.whole, &ranks[&self.head]);
            let is_same = |parts: &Vec<Term>| {
                let equal = parts.iter().zip(&checked).map(|(&one, &other)| terms.eq(one, other));
                let differ =
                    self.whole.given(self.head, invariants, &[terms.not(terms.all(equal))]);
                let share = self.budget.portion(self.budget.left() / 4);
                parts.len() == checked.len() && Decider::new(terms).refutes(&differ, &share)
            };
            if is_same(&self.function(&self.wrapping)?) || is_same(&exact) {
                return Ok(Judgement::Ranks);
            }
        }
        Ok(self.descends(&exact, invariants.clone(), &[None, Some(Level::Relations)]))
    }

    /// Adds the invariants of each level in turn, until the function falls with every round.
    fn descends(
        &self,
        parts: &[Term],
        invariants: Vec<Vec<Term>>,
        levels: &[Option<Level>],
    ) -> Judgement {
        let (system, remembered) = self.whole.remembering(self.head, &self.inner, parts);
        let subject = Rc::new(Subject::unsliced(system));
        let (system, mut attempt) = (&subject.system, Attempt::new(subject.clone()));
        attempt.invariants = invariants;
        let rounds: Vec<_> = system
            .edges()
            .filter(|edge| {
                edge.to == self.head && (edge.from == self.head || self.inner.contains(&edge.from))
            })
            .collect();
        let cycle = system.cycles.iter().find(|cycle| cycle.head == self.head);
        let mut judgement = Judgement::Undecided;
        for level in levels {
            let share = self.budget.portion(self.budget.left() / 3);
            if level.is_some_and(|level| {
                attempt.strengthen(Scope::Upstream, level, &[], &share).is_err()
            }) {
                continue;
            }
            let fails = |edge: &&Edge| {
                let before = if edge.from == self.head { parts } else { &remembered };
                let after: Vec<_> = parts.iter().map(|&part| system.after(edge, part)).collect();
                let fails = system.terms().not(descends(system.terms(), before, &after, false));
                // As in our own proofs, a round that no other can follow need not descend.
                let counts = cycle.map_or(Term::TRUE, |cycle| {
                    system.after(edge, system.may_stay(self.head, cycle))
                });
                let step =
                    system.given(edge.from, &attempt.invariants, &[edge.guard, counts, fails]);
                match self.small_model(system, edge.from, &step) {
                    Outcome::Unsat(_) => None,
                    Outcome::Unknown(_) => Some(Judgement::Undecided),
                    Outcome::Sat(model) => {
                        Some(self.refutation(system, edge.from, &model, before, &after))
                    }
                }
            };
            match rounds.iter().find_map(fails) {
                Some(refuted) => judgement = refuted,
                None if check_invariants(system, &attempt.invariants, self.budget).is_ok() => {
                    return Judgement::Ranks;
                }
                None => judgement = Judgement::Undecided,
            }
        }
        judgement
    }

    fn refutation(
        &self,
        system: &System,
        id: LocationId,
        model: &Model,
        before: &[Term],
        after: &[Term],
    ) -> Judgement {
        let (terms, state) = (system.terms(), self.state(system, id, model));
        let mut values = model.evaluator(terms);
        let [before, after] = [before, after].map(|parts| {
            parts.iter().map(|&part| values.value(part).integer(0, true)).collect::<Vec<_>>()
        });
        let falls = after < before;
        let [before, after] = [before, after].map(|numbers| match &numbers[..] {
            [only] => only.to_string(),
            _ => format!(
                "({})",
                numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
            ),
        });
        if falls {
            Judgement::Negative { state, value: before }
        } else {
            Judgement::DoesNotFall { state, before, after }
        }
    }
}
