//! Checks proofs that loops end.
//!
//! The invariants must hold at the start and be kept by every edge, and must rule out every gap in
//! the model. An endless run would pass the head of some cycle for ever without leaving the cycle,
//! so each needs an argument that it cannot. Different loops may be settled in different views.

use crate::invariants;
use crate::obligation::{Obligation, Rejection, Rule, discharge};
use std::collections::BTreeMap;
use stepcheck_protocol::Budget;
use stepcheck_solver::{Term, Terms};
use stepcheck_system::{Cycle, Edge, LocationId, Place, System, Unrolling};

#[derive(Clone, Debug)]
pub struct TerminationProof {
    /// For each location, conditions on its variables.
    pub invariants: Vec<Vec<Term>>,
    /// For each of [`System::cycles`] that it is about.
    pub arguments: Vec<Option<Argument>>,
}

impl TerminationProof {
    pub fn obligations(
        &self,
        system: &System,
        budget: &Budget,
    ) -> Result<Vec<Obligation>, Rejection> {
        if self.arguments.len() != system.cycles.len() {
            return Err(Rejection::Mismatch);
        }
        let mut obligations = invariants::obligations(system, &self.invariants)?;
        for (cycle, argument) in system.cycles.iter().zip(&self.arguments) {
            if let Some(argument) = argument {
                obligations.extend(argument_obligations(
                    system,
                    &self.invariants,
                    cycle,
                    argument,
                    budget,
                )?);
            }
        }
        Ok(obligations)
    }
}

/// For each location of a cycle as many integer terms.
pub type Ranks = BTreeMap<LocationId, Vec<Term>>;

#[derive(Clone, Debug)]
pub enum Argument {
    /// They fall with every step from the head, and rise with no other.
    Ranking(Ranks, LastStep),
    /// No run stays for this many steps.
    Bounded(usize),
}

/// Whether a step that no other can follow within the cycle must descend too. No endless run has
/// such a step, so it need not: a counter may wrap around on its way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastStep {
    Counted,
    Spared,
}

/// The loops and recursive functions of a program that have yet to be proved to end.
#[derive(Default)]
pub struct OpenLoops {
    /// `None` for all.
    open: Option<Vec<Place>>,
}

impl OpenLoops {
    pub fn is_blank(&self) -> bool {
        self.open.is_none()
    }

    pub fn is_open(&self, place: Place) -> bool {
        self.open.as_ref().is_none_or(|open| open.contains(&place))
    }

    /// Whether every run of the program ends.
    pub fn is_settled(&self) -> bool {
        self.open.as_ref().is_some_and(Vec::is_empty)
    }

    /// Checks a proof about some view, and strikes out each place that heads no other cycles there
    /// than those that the proof is about.
    pub fn admit(
        &mut self,
        system: &System,
        proof: &TerminationProof,
        budget: &Budget,
    ) -> Result<(), Rejection> {
        discharge(system, &proof.obligations(system, budget)?, budget)?;
        let unargued = system.cycles.iter().zip(&proof.arguments).filter(|pair| pair.1.is_none());
        let mut open: Vec<_> = unargued.map(|(cycle, _)| system[cycle.head].place).collect();
        open.retain(|&place| self.is_open(place));
        self.open = Some(open);
        Ok(())
    }
}

/// That some component falls from a value that is not negative, and none before it rises, except
/// among the negative numbers. Counting all those as -1, this is the dictionary order on tuples
/// that are bounded below, and so cannot go on for ever. With `may_stay`, none need fall.
pub fn descends(terms: &Terms, before: &[Term], after: &[Term], may_stay: bool) -> Term {
    let zero = terms.int(0);
    before.iter().zip(after).rfold(may_stay.into(), |later, (&before, &after)| {
        let falls = terms.and(terms.le(zero, before), terms.lt(after, before));
        let stays = terms.or(terms.le(after, before), terms.lt(after, zero));
        terms.or(falls, terms.and(stays, later))
    })
}

/// That a step is taken, and counts, and does not descend as it must.
pub fn fails_to_descend(
    system: &System,
    cycle: &Cycle,
    edge: &Edge,
    ranks: &Ranks,
    last: LastStep,
) -> [Term; 3] {
    let terms = system.terms();
    let after: Vec<_> = ranks[&edge.to].iter().map(|&part| system.after(edge, part)).collect();
    let counts = match last {
        LastStep::Spared => system.after(edge, system.may_stay(edge.to, cycle)),
        LastStep::Counted => Term::TRUE,
    };
    let descends = descends(terms, &ranks[&edge.from], &after, edge.from != cycle.head);
    [edge.guard, counts, terms.not(descends)]
}

/// Checks the argument for one cycle, taking the invariants on trust.
pub fn check_argument(
    system: &System,
    invariants: &[Vec<Term>],
    cycle: &Cycle,
    argument: &Argument,
    budget: &Budget,
) -> Result<(), Rejection> {
    discharge(system, &argument_obligations(system, invariants, cycle, argument, budget)?, budget)
}

fn argument_obligations(
    system: &System,
    invariants: &[Vec<Term>],
    cycle: &Cycle,
    argument: &Argument,
    budget: &Budget,
) -> Result<Vec<Obligation>, Rejection> {
    let terms = system.terms();
    match argument {
        Argument::Ranking(ranks, last) => {
            let length = ranks.values().next().map(Vec::len);
            let fits = |id: &LocationId| {
                ranks.get(id).is_some_and(|rank| {
                    Some(rank.len()) == length && rank.iter().all(|&part| system.is_over(*id, part))
                })
            };
            if !cycle.members.iter().all(fits) {
                return Err(Rejection::Mismatch);
            }
            let descent = |edge: &Edge| {
                let fails = fails_to_descend(system, cycle, edge, ranks, *last);
                let conditions = system.given(edge.from, invariants, &fails);
                Obligation { rule: Rule::Descent, location: edge.from, conditions }
            };
            Ok(system.edges_within(&cycle.members).map(descent).collect())
        }
        // Unrolling joins the edges, which is right only if they exclude each other.
        Argument::Bounded(_)
            if cycle.members.iter().any(|&id| system.is_exact(id) != Term::TRUE) =>
        {
            Err(Rejection::Mismatch)
        }
        &Argument::Bounded(steps) => {
            let mut unrolling = Unrolling::new(system, cycle.head);
            for _ in 0..steps {
                let before = terms.count();
                unrolling.extend(|id| cycle.contains(id), |_| Term::TRUE);
                budget.spend(terms.count() - before).map_err(|_| Rejection::Undecided)?;
            }
            let stays = terms.any(unrolling.reached(steps).into_iter().map(|visit| visit.1));
            let conditions = [&invariants[cycle.head.0][..], &[stays]].concat();
            Ok(vec![Obligation { rule: Rule::Unwinding, location: cycle.head, conditions }])
        }
    }
}
