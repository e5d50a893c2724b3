//! Checks a proof that every run ends.
//!
//! The invariants must hold at the start and be kept by every edge, and must rule out every gap in
//! the model. An endless run would stay for ever within one cycle of locations, so each cycle
//! needs an argument that it cannot.

use crate::{Edge, LocationId, Rejection, System, Unrolling, refute};
use std::collections::BTreeMap;
use stepcheck_linear::Effort;
use stepcheck_solver::{Term, Terms};

#[derive(Clone, Debug)]
pub struct TerminationProof {
    /// For each location, conditions on its variables.
    pub invariants: Vec<Vec<Term>>,
    /// One for each of [`System::cycles`].
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub enum Argument {
    /// For each location as many integer terms, which fall with every step as [`descends`] says.
    Ranking(BTreeMap<LocationId, Vec<Term>>, LastStep),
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

/// That some component falls from a value that is not negative, and none before it rises, except
/// among the negative numbers. Counting all those as -1, this is the dictionary order on tuples
/// that are bounded below, and so cannot go on for ever.
fn descends(terms: &Terms, before: &[Term], after: &[Term]) -> Term {
    let zero = terms.int(0);
    before.iter().zip(after).rfold(Term::FALSE, |later, (&before, &after)| {
        let falls = terms.and(terms.le(zero, before), terms.lt(after, before));
        let stays = terms.or(terms.le(after, before), terms.lt(after, zero));
        terms.or(falls, terms.and(stays, later))
    })
}

/// That a step is taken, and counts, and does not descend.
pub fn fails_to_descend(
    system: &System,
    cycle: &[LocationId],
    edge: &Edge,
    [source, target]: [&[Term]; 2],
    last: LastStep,
) -> [Term; 3] {
    let terms = system.terms();
    let after: Vec<_> = target.iter().map(|&part| system.after(edge, part)).collect();
    let counts = if last == LastStep::Spared {
        system.after(edge, system.may_stay(edge.to, cycle))
    } else {
        Term::TRUE
    };
    [edge.guard, counts, terms.not(descends(terms, source, &after))]
}

pub fn check_termination(
    system: &System,
    proof: &TerminationProof,
    effort: &Effort,
) -> Result<(), Rejection> {
    let (invariants, cycles) = (&proof.invariants, system.cycles());
    if proof.arguments.len() != cycles.len() {
        return Err(Rejection::Mismatch);
    }
    check_invariants(system, invariants, effort)?;
    cycles.iter().zip(&proof.arguments).try_for_each(|(cycle, argument)| {
        check_argument(system, invariants, cycle, argument, effort)
    })
}

pub fn check_invariants(
    system: &System,
    invariants: &[Vec<Term>],
    effort: &Effort,
) -> Result<(), Rejection> {
    let terms = system.terms();
    let fits = |id: LocationId| invariants[id.0].iter().all(|&fact| system.is_over(id, fact));
    if invariants.len() != system.locations.len()
        || !invariants[LocationId::START.0].is_empty()
        || !system.ids().all(fits)
    {
        return Err(Rejection::Mismatch);
    }
    for id in system.ids() {
        let breaks = |edge: &Edge| {
            let kept = system.after(edge, terms.all(invariants[edge.to.0].iter().copied()));
            terms.and(edge.guard, terms.not(kept))
        };
        for bad in system[id]
            .edges
            .iter()
            .map(breaks)
            .chain([system[id].gap])
            .filter(|&bad| bad != Term::FALSE)
        {
            refute(terms, id, &system.given(id, invariants, &[bad]), effort)?;
        }
    }
    Ok(())
}

/// Checks the argument for one cycle, taking the invariants on trust.
pub fn check_argument(
    system: &System,
    invariants: &[Vec<Term>],
    cycle: &[LocationId],
    argument: &Argument,
    effort: &Effort,
) -> Result<(), Rejection> {
    let terms = system.terms();
    match argument {
        Argument::Ranking(ranks, last) => {
            let length = ranks.values().next().map(Vec::len);
            let fits = |id: &LocationId| {
                ranks.get(id).is_some_and(|rank| {
                    Some(rank.len()) == length && rank.iter().all(|&part| system.is_over(*id, part))
                })
            };
            if !cycle.iter().all(fits) {
                return Err(Rejection::Mismatch);
            }
            system.edges_within(cycle).try_for_each(|edge| {
                let fails = fails_to_descend(
                    system,
                    cycle,
                    edge,
                    [&ranks[&edge.from], &ranks[&edge.to]],
                    *last,
                );
                refute(terms, edge.from, &system.given(edge.from, invariants, &fails), effort)
            })
        }
        // Unrolling joins the edges, which is right only if they exclude each other.
        Argument::Bounded(_) if cycle.iter().any(|&id| system.is_exact(id) != Term::TRUE) => {
            Err(Rejection::Mismatch)
        }
        &Argument::Bounded(steps) => cycle.iter().try_for_each(|&id| {
            let mut unrolling = Unrolling::new(system, id);
            for _ in 0..steps {
                let before = terms.count();
                unrolling.extend(|id| cycle.contains(&id), |_| Term::TRUE);
                effort.spend(terms.count() - before).map_err(|_| Rejection::Undecided)?;
            }
            let stays = terms.any(unrolling.reached(steps).into_iter().map(|visit| visit.1));
            refute(terms, id, &[&invariants[id.0][..], &[stays]].concat(), effort)
        }),
    }
}
