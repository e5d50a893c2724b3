//! Finds which invariants a proof needs, so that it is short to read and to check.

use crate::houdini::{Deciders, Goal};
use rustc_hash::FxHashSet;
use stepcheck_linear::Outcome;
use stepcheck_protocol::Budget;
use stepcheck_solver::Term;
use stepcheck_system::{Edge, LocationId, Premise, System};

/// A fact with more subterms than this is used only if it must be.
const PLAIN_SUBTERMS: usize = 7;

/// Those of the closed `facts` that rule out the goals, with those that keep them in turn.
pub fn support(
    system: &System,
    facts: &[Vec<Term>],
    edges: &[(&Edge, Term)],
    mut goals: Vec<Goal>,
    budget: &Budget,
) -> Option<Vec<Vec<Term>>> {
    let terms = system.terms();
    let mut deciders = Deciders::new(system, system.is_for_safety());
    let (mut needed, reserve) = (FxHashSet::default(), budget.left() / 2);
    while let Some((id, conditions)) = goals.pop() {
        let mut premises = system.premises(id, facts);
        premises.sort_by_cached_key(|premise| terms.subterms([premise.0]).len() > PLAIN_SUBTERMS);
        // The premises to blame, if those that are offered rule out the goal.
        let mut core = |offered: Vec<Premise>, budget: &Budget| {
            let assumptions =
                offered.iter().map(|premise| premise.0).chain(conditions.iter().copied());
            let Outcome::Unsat(core) = deciders.at(id).check(&Vec::from_iter(assumptions), budget)
            else {
                return None;
            };
            Some(core.into_iter().filter_map(|at| offered.get(at).copied()).collect::<Vec<_>>())
        };
        // What is needed anyway is offered first, then ever more of the rest, plainest first.
        let mut count = 0;
        let mut used = loop {
            let offered = premises.iter().enumerate();
            let offered =
                offered.filter(|(at, premise)| *at < count || needed.contains(&premise.1));
            // A question that lacks a premise may be very hard.
            let is_all = count >= premises.len();
            let share = if is_all { u64::MAX } else { budget.left() / 4 };
            match core(offered.map(|pair| *pair.1).collect(), &budget.portion(share)) {
                Some(used) => break used,
                None if is_all => return None,
                None => count = 4 * count + 4,
            }
        };
        // The bit-blaster's cores are far from minimal.
        for spare in used.clone().into_iter().rev().filter(|_| system.is_for_safety()) {
            if budget.left() > reserve && used.contains(&spare) && !needed.contains(&spare.1) {
                let others = premises.iter().filter(|&other| {
                    *other != spare && (used.contains(other) || needed.contains(&other.1))
                });
                let share = budget.portion(budget.left() / 16);
                used = core(others.copied().collect(), &share).unwrap_or(used);
            }
        }
        for (owner, at) in
            used.into_iter().map(|premise| premise.1).filter(|&fact| needed.insert(fact))
        {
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
