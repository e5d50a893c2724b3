//! Finds a ranking function for a cycle of locations, case by case.
//!
//! The solver looks for a step on which the current function does not fall. The convex set of
//! steps around it joins the cases, a new function is fitted to them all, and so on until no such
//! step is left. For a piecewise function the locations are first cut into regions by some tests,
//! and each region that turns up gets linear functions of its own.

use super::synthesis::{Case, Ranking, fit};
use crate::limits;
use std::collections::BTreeMap;
use stepcheck_check::{LastStep, Ranks, fails_to_descend};
use stepcheck_invariants::{Vocabularies, term_of};
use stepcheck_linear::{Decider, Sum, Var};
use stepcheck_protocol::loops::RankShape;
use stepcheck_protocol::{Budget, Stop};
use stepcheck_solver::Term;
use stepcheck_system::{Cycle, Edge, LocationId, System};

pub struct Search<'a> {
    pub system: &'a System,
    pub vocabularies: &'a Vocabularies,
    pub invariants: &'a [Vec<Term>],
    pub cycle: &'a Cycle,
    pub last: LastStep,
    /// The tests that cut each location into regions.
    pub splits: &'a BTreeMap<LocationId, Vec<Term>>,
}

/// A location, and the outcome of each of its splits.
type Region = (LocationId, Vec<bool>);

impl Search<'_> {
    fn features(&self, id: LocationId) -> &[Term] {
        &self.vocabularies[id].features[..self.vocabularies[id].quantities]
    }

    fn splits(&self, id: LocationId) -> &[Term] {
        self.splits.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The features before and after, then the splits before and after as 0 or 1.
    fn coordinates(&self, edge: &Edge) -> Vec<Term> {
        let (terms, after) = (self.system.terms(), |&term| self.system.after(edge, term));
        let features = self
            .features(edge.from)
            .iter()
            .copied()
            .chain(self.features(edge.to).iter().map(after));
        let splits =
            self.splits(edge.from).iter().copied().chain(self.splits(edge.to).iter().map(after));
        features.chain(splits.map(|split| terms.ite(split, terms.int(1), terms.int(0)))).collect()
    }

    pub fn run(&self, budget: &Budget) -> Result<Option<(Ranks, RankShape)>, Stop> {
        let (system, terms) = (self.system, self.system.terms());
        let edges: Vec<_> = system.edges_within(&self.cycle.members).collect();
        let mut deciders: Vec<_> =
            edges.iter().map(|edge| Decider::observing(terms, &self.coordinates(edge))).collect();
        let (mut regions, mut cases, mut ranking) =
            (Vec::<Region>::new(), Vec::new(), Ranking::default());
        loop {
            let (ranks, known) = (self.ranks(&regions, &ranking), cases.len());
            for (edge, decider) in edges.iter().zip(&mut deciders) {
                let fails = fails_to_descend(system, self.cycle, edge, &ranks, self.last);
                let mut step = system.given(edge.from, self.invariants, &fails);
                if decider.refutes(&step, budget) {
                    continue;
                }
                step.pop();
                budget.spend(0)?;
                let Some(steps) = decider.arithmetic.polyhedron(&step, budget)? else {
                    return Ok(None);
                };
                let mut bits =
                    (self.features(edge.from).len() + self.features(edge.to).len()) as u32..;
                let mut ends = [0; 2];
                for (end, id) in ends.iter_mut().zip([edge.from, edge.to]) {
                    let outcome = |bit| steps.implies(&Sum::from(Var(bit)).plus(-1), budget);
                    let region = (
                        id,
                        bits.by_ref()
                            .take(self.splits(id).len())
                            .map(outcome)
                            .collect::<Result<_, _>>()?,
                    );
                    *end =
                        regions.iter().position(|known| *known == region).unwrap_or(regions.len());
                    regions.extend((*end == regions.len()).then_some(region));
                }
                cases.push(Case {
                    from: ends[0],
                    to: ends[1],
                    must_fall: edge.from == self.cycle.head,
                    steps,
                });
            }
            if cases.len() == known {
                return Ok(Some((
                    self.pruned(ranks, &edges, &mut deciders, budget),
                    shape(&regions, &ranking),
                )));
            }
            let sizes: Vec<_> =
                regions.iter().map(|region| self.features(region.0).len()).collect();
            match fit(&cases, &sizes, budget)? {
                Some(next) if next != ranking && cases.len() <= limits::CASES => ranking = next,
                _ => return Ok(None),
            }
        }
    }

    /// Leaves out the components that the others can do without.
    fn pruned(
        &self,
        mut ranks: Ranks,
        edges: &[&Edge],
        deciders: &mut [Decider],
        budget: &Budget,
    ) -> Ranks {
        let (length, budget) =
            (ranks[&self.cycle.head].len(), budget.portion(limits::UNITS_TO_POLISH / 4));
        for spare in (0..length).rev().filter(|_| length > 1) {
            let mut fewer = ranks.clone();
            fewer.values_mut().for_each(|rank| _ = rank.remove(spare));
            let still_falls = |(edge, decider): (&&Edge, &mut Decider)| {
                let fails = fails_to_descend(self.system, self.cycle, edge, &fewer, self.last);
                decider.refutes(&self.system.given(edge.from, self.invariants, &fails), &budget)
            };
            if budget.left() > 0 && edges.iter().zip(&mut *deciders).all(still_falls) {
                ranks = fewer;
            }
        }
        ranks
    }

    fn ranks(&self, regions: &[Region], ranking: &Ranking) -> Ranks {
        let rank = |&id: &LocationId| {
            let part = |component: &Vec<Sum>| {
                let own = regions.iter().zip(component).filter(|(region, _)| region.0 == id);
                self.piecewise(
                    id,
                    0,
                    &own.map(|(region, sum)| (&region.1[..], sum)).collect::<Vec<_>>(),
                )
            };
            (id, ranking.components.iter().map(part).collect())
        };
        self.cycle.members.iter().map(rank).collect()
    }

    /// A decision tree over the splits from `next` on. Regions not yet seen go with a neighbour.
    fn piecewise(&self, id: LocationId, next: usize, pieces: &[(&[bool], &Sum)]) -> Term {
        let terms = self.system.terms();
        let Some(first) = pieces.first() else { return terms.int(0) };
        if pieces.iter().all(|piece| piece.1 == first.1) {
            return term_of(terms, self.features(id), first.1);
        }
        let (then, otherwise): (Vec<_>, Vec<_>) = pieces.iter().partition(|piece| piece.0[next]);
        if then.is_empty() || otherwise.is_empty() {
            return self.piecewise(id, next + 1, pieces);
        }
        terms.ite(
            self.splits(id)[next],
            self.piecewise(id, next + 1, &then),
            self.piecewise(id, next + 1, &otherwise),
        )
    }
}

fn shape(regions: &[Region], ranking: &Ranking) -> RankShape {
    match ranking {
        _ if regions.iter().any(|region| !region.1.is_empty()) => RankShape::Piecewise,
        Ranking { has_phases: true, .. } => RankShape::Multiphase,
        Ranking { components, .. } if components.len() > 1 => RankShape::Lexicographic,
        _ => RankShape::Linear,
    }
}
