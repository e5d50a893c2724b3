//! Conditions by which the states of a location can be told apart.

use crate::limits;
use crate::vocabulary::{Vocabularies, comparison, push_new, term_of};
use stepcheck_solver::{Op, Term};
use stepcheck_system::{LocationId, Place, System};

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

/// At a function's return: that an argument which it tests is 0, that it is 1, and so on.
pub fn rows(system: &System, vocabularies: &Vocabularies, id: LocationId) -> Vec<Term> {
    let (terms, vocabulary, mut tested) = (system.terms(), &vocabularies[id], Vec::new());
    if !matches!(system[id].place, Place::Return(_)) {
        return Vec::new();
    }
    for form in &vocabulary.forms {
        if let [(var, _)] = form.parts() {
            push_new(&mut tested, vocabulary.features[var.index()]);
        }
    }
    // The program's constants say how far it is worth going.
    let constants = vocabularies.constants.iter();
    let constants = constants.filter_map(|constant| i128::try_from(constant.to_integer()).ok());
    let last = constants.filter(|&constant| constant <= limits::TABLE_ROWS).max().unwrap_or(0);
    let own = |argument| (0..=last).map(move |value| terms.eq(argument, terms.int(value)));
    tested.into_iter().take(limits::TABLE_ARGUMENTS).flat_map(own).collect()
}
