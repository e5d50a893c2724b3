//! Guesses about all of an array: what a loop has written so far, and that it has left the rest.
//!
//! A guess mentions one free variable, for "any index". It is checked with that variable left free,
//! and assumed at each index that the proof may need.

use super::inductor::{Instance, Tracked};
use crate::limits;
use rustc_hash::FxHashMap;
use stepcheck_solver::{Op, Sort, Term, Terms};
use stepcheck_symex::Part;

pub struct Quantifier {
    /// The free variables for a byte offset, and for a counter of 32 and of 64 bits.
    pub variables: [Term; 3],
    /// The loops' counters that are used as indices.
    counters: Vec<Term>,
    /// The comparisons that read an array at one counter, each with that counter.
    claims: Vec<(Term, Term)>,
}

impl Quantifier {
    pub fn new(
        terms: &Terms,
        instances: &[Instance],
        everything: &[Term],
        comparisons: &[Term],
    ) -> Self {
        let accesses =
            everything.iter().filter(|&&term| matches!(terms.op(term), Op::Select | Op::Store));
        let mut counters = terms.variables(accesses.map(|&access| terms.node(access).operands[1]));
        counters.retain(|&variable| {
            instances
                .iter()
                .flat_map(|instance| &instance.values)
                .any(|value| value.head == variable && value.slot.part != Part::Array)
        });
        counters.truncate(limits::INVARIANT_VARIABLES);
        let claim = |&comparison: &Term| {
            let read = terms
                .node(comparison)
                .args()
                .iter()
                .find_map(|&side| terms.operands_of(Op::Select, side))?;
            Some((
                comparison,
                terms
                    .variables([read[1]])
                    .into_iter()
                    .rfind(|variable| counters.contains(variable))?,
            ))
        };
        let claims =
            comparisons.iter().filter_map(claim).take(limits::INVARIANT_VARIABLES).collect();
        Self { variables: [64, 32, 64].map(|width| terms.var(Sort::bits(width))), counters, claims }
    }

    /// Each guess comes with its free variable.
    pub fn guesses(&self, terms: &Terms, instance: &Instance) -> Vec<(Term, Term)> {
        let arbitrary = || instance.values.iter().filter(|value| value.is_arbitrary);
        let mut guesses = Vec::new();
        for array in arbitrary().filter(|value| value.slot.part == Part::Array) {
            let made = terms.subterms_until([array.next], |term| {
                term <= array.head || terms.sort(term) != terms.sort(array.head)
            });
            for [_, offset, element] in
                made.into_iter().filter_map(|term| terms.operands_of(Op::Store, term)).take(4)
            {
                let mentioned = terms.variables([offset]);
                if let Some(counter) = arbitrary()
                    .find(|value| value.slot.part != Part::Array && mentioned.contains(&value.head))
                {
                    self.about_store(terms, array, counter, [offset, element], &mut guesses);
                }
            }
        }
        // A choice that the round makes is made afresh in the next, so no invariant may mention one.
        let is_known = |variable| {
            variable < instance.first_new
                || self.variables.contains(&variable)
                || arbitrary().any(|value| value.head == variable)
        };
        guesses.retain(|&(guess, _)| terms.variables([guess]).into_iter().all(is_known));
        guesses
    }

    fn about_store(
        &self,
        terms: &Terms,
        array: &Tracked,
        counter: &Tracked,
        [offset, element]: [Term; 2],
        guesses: &mut Vec<(Term, Term)>,
    ) {
        let [any_offset, counters @ ..] = self.variables;
        let Some(any) =
            counters.into_iter().find(|&any| terms.sort(any) == terms.sort(counter.head))
        else {
            return;
        };
        let at = |term, value| {
            terms.substitute(
                term,
                &mut FxHashMap::from_iter([(counter.head, value), (array.head, array.entry)]),
            )
        };
        let falls =
            terms.as_signed(terms.sub(counter.next, counter.head)).is_some_and(i128::is_negative);
        let before =
            |left, right| if falls { terms.lt(right, left) } else { terms.lt(left, right) };
        let kept =
            terms.eq(terms.select(array.head, any_offset), terms.select(array.entry, any_offset));
        for untouched in
            [before(any_offset, at(offset, counter.entry)), terms.not(before(any_offset, offset))]
        {
            guesses.push((terms.implies(untouched, kept), any_offset));
        }
        let done = terms.and(terms.not(before(any, counter.entry)), before(any, counter.head));
        let later = self.claims.iter().filter(|&&(_, other)| terms.sort(other) == terms.sort(any));
        let later = later.map(|&(claim, other)| {
            terms.substitute(claim, &mut FxHashMap::from_iter([(other, any)]))
        });
        let later = later
            .filter(|&claim| terms.variables([claim]).contains(&array.head))
            .flat_map(|claim| [claim, terms.not(claim)]);
        let written = terms.eq(terms.select(array.head, at(offset, any)), at(element, any));
        guesses.extend(later.chain([written]).map(|claim| (terms.implies(done, claim), any)));
    }

    /// The values at which to assume a guess about `variable`, given all that the proof reads.
    pub fn points(&self, terms: &Terms, variable: Term, everything: &[Term]) -> Vec<Term> {
        let mut points = vec![variable];
        if variable == self.variables[0] {
            points.extend(
                everything.iter().filter_map(|&term| Some(terms.operands_of(Op::Select, term)?[1])),
            );
        } else {
            points.extend(
                self.counters
                    .iter()
                    .filter(|&&counter| terms.sort(counter) == terms.sort(variable)),
            );
            // A constant offset is some index times the size of an element.
            let reads = everything.iter().filter_map(|&term| {
                Some((terms.as_signed(terms.operands_of(Op::Select, term)?[1])?, terms.width(term)))
            });
            points.extend(
                reads.map(|(offset, width)| terms.like(variable, offset / i128::from(width / 8))),
            );
        }
        points[1..].sort_unstable();
        points.dedup();
        points.truncate(limits::QUANTIFIER_POINTS);
        points
    }
}
