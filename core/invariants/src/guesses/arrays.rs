//! Guesses about all of an array: what a loop has written so far, and that it has left the rest.
//!
//! For `for (i = 0; i < n; i++) a[i] = 0;` these are `0 <= k < i → a[k] == 0` and
//! `k >= i → a[k] == old(a)[k]`, where `k` is one of the system's variables for "any index".

use super::round::{Moving, Round};
use crate::limits;
use rustc_hash::FxHashMap;
use stepcheck_solver::{Op, Term};
use stepcheck_symex::Part;

/// How many of a round's writes to one array are looked at.
const STORES: usize = 4;

pub fn guesses(round: &Round, any_index: [Term; 3], comparisons: &[Term]) -> Vec<Term> {
    let (terms, mut guesses) = (round.terms, Vec::new());
    for array in round.values.iter().filter(|value| value.var.part == Part::Array) {
        let made = terms.subterms_until([array.next], |term| {
            term <= array.head || terms.sort(term) != terms.sort(array.head)
        });
        let stores = made.into_iter().filter_map(|term| terms.operands_of(Op::Store, term));
        for [_, offset, element] in stores.take(STORES) {
            let mentioned = terms.variables([offset]);
            let counter = round.numbers().into_iter().find(|value| mentioned.contains(&value.head));
            let fits = |&any: &Term| {
                counter.is_some_and(|counter| terms.sort(any) == terms.sort(counter.head))
            };
            if let (Some(counter), Some(any)) = (counter, any_index.into_iter().find(fits)) {
                let claims = claims(round, array.head, any, comparisons);
                guesses.extend(about_store(round, array, counter, [offset, element, any], claims));
            }
        }
    }
    guesses
}

/// What the program asks of one element of the array, as questions about any element.
fn claims(round: &Round, array: Term, any: Term, comparisons: &[Term]) -> Vec<Term> {
    let terms = round.terms;
    let claim = |&comparison: &Term| {
        let node = terms.node(comparison);
        let read = node.args().iter().find_map(|&side| terms.operands_of(Op::Select, side))?;
        let is_index = |&variable: &Term| terms.sort(variable) == terms.sort(any);
        let index = terms.variables([read[1]]).into_iter().rfind(is_index)?;
        let claim = terms.substitute(comparison, &mut FxHashMap::from_iter([(index, any)]));
        terms.variables([claim]).contains(&array).then_some([claim, terms.not(claim)])
    };
    let later = comparisons.iter().filter(|&&comparison| comparison > array);
    later.filter_map(claim).take(limits::GUESSED_VARIABLES).flatten().collect()
}

fn about_store(
    round: &Round,
    array: &Moving,
    counter: &Moving,
    [offset, element, any]: [Term; 3],
    claims: Vec<Term>,
) -> Vec<Term> {
    let terms = round.terms;
    let at_any = |term| {
        let renaming = [(counter.head, any), (array.head, array.entry)];
        terms.substitute(term, &mut FxHashMap::from_iter(renaming))
    };
    let falls =
        terms.as_signed(terms.sub(counter.next, counter.head)).is_some_and(i128::is_negative);
    let before = |left, right| if falls { terms.lt(right, left) } else { terms.lt(left, right) };
    let holds = |element| terms.eq(terms.select(array.head, at_any(offset)), element);
    let (is_skipped, is_passed) = (before(any, counter.entry), before(any, counter.head));
    let is_kept = holds(terms.select(array.entry, at_any(offset)));
    let untouched = [is_skipped, terms.not(is_passed)].map(|when| terms.implies(when, is_kept));
    let is_done = terms.and(terms.not(is_skipped), is_passed);
    let written = claims.into_iter().chain([holds(at_any(element))]);
    untouched.into_iter().chain(written.map(|claim| terms.implies(is_done, claim))).collect()
}
