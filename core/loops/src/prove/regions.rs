//! The tests that cut a location into regions, for piecewise ranking functions.

use super::Subject;
use std::collections::BTreeMap;
use stepcheck_invariants::{RELATED_FEATURES, SPLITS, comparison, push_new, splits, trends};
use stepcheck_linear::{Sum, Var};
use stepcheck_solver::Term;
use stepcheck_system::LocationId;

/// What cuts a location into regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regions {
    Whole,
    ByTests,
    /// By the tests and, one variable at a time, its sign or which way it moves.
    ByTestsAndOne,
    ByAll,
}

/// The ways of cutting a cycle into regions that are worth trying, in order.
pub fn split_options(
    subject: &Subject,
    cycle: &[LocationId],
    regions: Regions,
) -> Vec<BTreeMap<LocationId, Vec<Term>>> {
    let (system, vocabularies) = (&subject.system, &subject.vocabularies);
    if regions == Regions::Whole {
        return vec![BTreeMap::new()];
    }
    let tests: BTreeMap<_, _> =
        cycle.iter().map(|&id| (id, splits(system, vocabularies, id))).collect();
    // Signs, orders and trends come in pairs: above and below.
    let pairs = |id: LocationId| {
        let vocabulary = &vocabularies[id];
        let sides = (0..vocabulary.quantities as u32)
            .map(|at| Sum::from(Var(at)))
            .flat_map(|sum| [sum.plus(-1), (-&sum).plus(-1)]);
        let signs =
            sides.map(|side| comparison(system.terms(), &vocabulary.features, &side, false));
        let related = &vocabulary.features[..vocabulary.quantities.min(4)];
        let pairs = related
            .iter()
            .enumerate()
            .flat_map(|(at, &first)| related[..at].iter().map(move |&second| (first, second)));
        let orders = pairs.flat_map(|(first, second)| {
            [system.terms().lt(first, second), system.terms().lt(second, first)]
        });
        signs.chain(orders).chain(trends(system, vocabularies, id)).collect::<Vec<_>>()
    };
    let extras: BTreeMap<_, _> = cycle.iter().map(|&id| (id, pairs(id))).collect();
    let with = |range: std::ops::Range<usize>| {
        let mut splits = tests.clone();
        for (id, own) in &mut splits {
            extras[id]
                .iter()
                .take(range.end)
                .skip(range.start)
                .for_each(|&extra| push_new(own, extra));
        }
        splits
    };
    let most = extras.values().map(Vec::len).max().unwrap_or(0).min(4 * RELATED_FEATURES);
    match regions {
        Regions::ByTestsAndOne => {
            (0..most).step_by(2).map(|start| with(start..start + 2)).collect()
        }
        Regions::ByAll => {
            vec![with(0..2 * vocabularies[cycle[0]].quantities.min(SPLITS)), with(0..most)]
        }
        _ => vec![tests],
    }
}
