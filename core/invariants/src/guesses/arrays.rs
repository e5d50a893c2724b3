//! Guesses about all of an array: what a loop has written so far, and that it has left the rest.
//!
//! For `for (i = 0; i < n; i++) a[i] = 0;` these are `0 <= k < i → a[k] == 0` and
//! `k >= i → a[k] == old(a)[k]`, where `k` is one of the system's variables for "any index".

use super::round::{Moving, Round};
use crate::limits;
use crate::vocabulary::push_new;
use rustc_hash::FxHashMap;
use stepcheck_solver::{Op, Term, Terms};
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

/// For a loop that looks at one element after another: that the program's tests of an element came
/// out alike for all so far, or else a flag says otherwise.
pub fn searched(round: &Round, any_index: [Term; 3], comparisons: &[Term]) -> Vec<Term> {
    let (terms, numbers) = (round.terms, round.numbers());
    let step = |value: &Moving| {
        terms.as_signed(terms.sub(value.next, value.head)).filter(|step| step.abs() == 1)
    };
    let Some((counter, step)) = numbers.iter().find_map(|value| Some((value, step(value)?))) else {
        return Vec::new();
    };
    let Some(any) = any_index.into_iter().find(|&any| terms.sort(any) == terms.sort(counter.head))
    else {
        return Vec::new();
    };
    let before = |left, right| if step < 0 { terms.lt(right, left) } else { terms.lt(left, right) };
    let (is_passed, is_started) =
        (before(any, counter.head), terms.not(before(any, counter.entry)));
    let stretches = [is_started, terms.le(terms.like(any, 0), any)]
        .map(|is_within| terms.and(is_within, is_passed));
    let is_flag_test = |&&test: &&Term| {
        round.is_about(test)
            && !terms.variables([test]).contains(&counter.head)
            && terms.op(test) == Op::Eq
    };
    let flags =
        comparisons.iter().filter(is_flag_test).take(2).flat_map(|&test| [test, terms.not(test)]);
    let flags: Vec<_> = [Term::FALSE].into_iter().chain(flags).collect();
    let claims =
        generalised(round, any, comparisons.iter().copied().filter(|&test| test > counter.head));
    let each =
        claims.into_iter().flat_map(|claim| stretches.map(|stretch| terms.implies(stretch, claim)));
    each.flat_map(|claim| flags.iter().map(move |&flag| terms.or(flag, claim))).collect()
}

/// What the program asks of one element of the array, as questions about any element.
fn claims(round: &Round, array: Term, any: Term, comparisons: &[Term]) -> Vec<Term> {
    let later = comparisons.iter().copied().filter(|&comparison| comparison > array);
    let mut claims = generalised(round, any, later);
    claims.retain(|&claim| round.terms.variables([claim]).contains(&array));
    claims
}

/// Those comparisons that are of an element, and their opposites, with `any` for its index.
fn generalised(round: &Round, any: Term, comparisons: impl Iterator<Item = Term>) -> Vec<Term> {
    let (terms, mut claims) = (round.terms, Vec::new());
    let general = |comparison: Term| {
        let node = terms.node(comparison);
        let read = node.args().iter().find_map(|&side| terms.operands_of(Op::Select, side))?;
        let is_index = |&variable: &Term| terms.sort(variable) == terms.sort(any);
        let index = terms.variables([read[1]]).into_iter().rfind(is_index)?;
        Some(terms.substitute(comparison, &mut FxHashMap::from_iter([(index, any)])))
    };
    comparisons.filter_map(general).for_each(|claim| push_new(&mut claims, claim));
    claims
        .into_iter()
        .take(limits::GUESSED_VARIABLES)
        .flat_map(|claim| [claim, terms.not(claim)])
        .collect()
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
    let each = terms.select(array.head, at_any(offset));
    let bounds = extremes(terms, element)
        .map(|[least, most]| terms.and(terms.le(least, each), terms.le(each, most)));
    let written = claims.into_iter().chain([holds(at_any(element))]).chain(bounds);
    untouched.into_iter().chain(written.map(|claim| terms.implies(is_done, claim))).collect()
}

/// The least and the greatest of the constants among which a value chooses, or that it is a remainder of.
fn extremes(terms: &Terms, value: Term) -> Option<[Term; 2]> {
    let choices = terms.subterms_until([value], |term| terms.op(term) != Op::Ite).into_iter();
    let branches = choices.flat_map(|choice| terms.node(choice).operands.into_iter().skip(1));
    let mut numbers: Vec<_> = branches.filter_map(|branch| terms.as_signed(branch)).collect();
    if let Some([_, modulus, _]) = terms.operands_of(Op::Rem, value) {
        numbers.extend([0, terms.as_signed(modulus)? - 1]);
    }
    Some([numbers.iter().min()?, numbers.iter().max()?].map(|&bound| terms.like(value, bound)))
}
