//! Guesses about which part of an array has been set. `unset(a)` is the index of any element that
//! has not, so "`a[0]` to `a[i - 1]` are set" is `unset(a) >= i`.

use super::round::Round;
use stepcheck_solver::Term;
use stepcheck_symex::Part;

/// `constants` are those that the program compares with.
pub fn guesses(round: &Round, constants: &[i128]) -> Vec<Term> {
    let (terms, mut guesses) = (round.terms, Vec::new());
    for unset in round.values.iter().filter(|value| value.var.part == Part::Unset) {
        let index = |number| terms.convert(number, true, terms.sort(unset.head));
        let [below, above] = [true, false].map(|is_below| {
            move |bound| match is_below {
                true => terms.lt(unset.head, index(bound)),
                false => terms.lt(index(bound), unset.head),
            }
        });
        let none = terms.eq(unset.head, terms.like(unset.head, i32::MAX.into()));
        guesses.extend([none, terms.or(none, terms.eq(unset.head, unset.entry))]);
        let numbers = round.numbers();
        // What a counter has passed, going up or going down.
        for counter in &numbers {
            guesses.push(terms.or(below(counter.entry), terms.not(below(counter.head))));
            guesses.push(terms.or(above(counter.entry), terms.not(above(counter.head))));
        }
        let bounds = numbers.iter().map(|value| value.head).chain(round.fixed.iter().copied());
        for bound in bounds.chain(constants.iter().map(|&each| terms.like(unset.head, each))) {
            // The last is for those who count from 1.
            let from_one = terms.or(terms.is_zero(unset.head), above(bound));
            guesses.extend([terms.not(below(bound)), above(bound), from_one]);
        }
    }
    guesses
}
