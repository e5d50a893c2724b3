//! The tests that cut a location into regions, for piecewise ranking functions and for facts by cases.

use super::Subject;
use super::vocabulary::{Vocabularies, comparison, push_new, term_of};
use crate::limits;
use std::collections::BTreeMap;
use stepcheck_linear::{Sum, Var};
use stepcheck_solver::{Op, Term};
use stepcheck_system::{LocationId, Place, System};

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
    let most = extras.values().map(Vec::len).max().unwrap_or(0).min(4 * limits::RELATED_FEATURES);
    match regions {
        Regions::ByTestsAndOne => {
            (0..most).step_by(2).map(|start| with(start..start + 2)).collect()
        }
        Regions::ByAll => {
            vec![with(0..2 * vocabularies[cycle[0]].quantities.min(limits::SPLITS)), with(0..most)]
        }
        _ => vec![tests],
    }
}

/// That a compared quantity does not fall, or rise, in the next round; and the next round's tests.
pub fn trends(system: &System, vocabularies: &Vocabularies, id: LocationId) -> Vec<Term> {
    let (terms, vocabulary, mut trends) = (system.terms(), &vocabularies[id], Vec::new());
    for edge in system[id].edges.iter().filter(|edge| edge.to == id) {
        let compared = vocabulary.tests.iter().filter_map(|&test| vocabulary.form_of(terms, test));
        let compared = compared.map(|form| term_of(terms, &vocabulary.features, &form));
        for now in compared
            .chain(vocabulary.features[..vocabulary.quantities].iter().copied())
            .take(limits::RELATED_FEATURES)
        {
            let next = system.after(edge, now);
            trends.extend([terms.lt(now, next), terms.lt(next, now)]);
        }
        trends.extend(
            vocabulary.tests.iter().take(limits::SPLITS).map(|&test| system.after(edge, test)),
        );
    }
    trends.retain(|&trend| !terms.is_const(trend) && system.is_over(id, trend));
    trends
}

/// The tests by which the states of a location are best told apart. An equation gives way to the
/// two inequalities that it lies between, so that every part is convex.
pub fn splits(system: &System, vocabularies: &Vocabularies, id: LocationId) -> Vec<Term> {
    let (terms, vocabulary, mut splits) = (system.terms(), &vocabularies[id], Vec::new());
    let is_summary = matches!(system[id].place, Place::Return(_));
    for &test in if is_summary { &vocabulary.predicates } else { &vocabulary.tests } {
        match vocabulary.form_of(terms, test).filter(|_| terms.op(test) == Op::Eq) {
            Some(form) => [form.plus(-1), (-&form).plus(-1)].iter().for_each(|side| {
                push_new(&mut splits, comparison(terms, &vocabulary.features, side, false))
            }),
            None => push_new(&mut splits, test),
        }
    }
    splits.truncate(limits::SPLITS);
    splits
}
