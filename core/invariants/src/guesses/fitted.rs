//! Guesses that are fitted to the states of sample runs: polynomial equations among a loop's
//! numbers, and for each stretch of an array a polynomial that gives its elements.
//!
//! For `a[i] = a[i - 1] + 2; s += a[i];` these are `s == i * i + i` and `0 <= k < i → a[k] == 2 * k + 2`.

use super::polynomials;
use super::round::{Moving, Round};
use crate::limits;
use crate::vocabulary::push_new;
use stepcheck_solver::{Evaluator, Model, Op, Sort, Term};
use stepcheck_symex::Part;
use stepcheck_system::{LocationId, System, element_size, index_of};

struct Fitter<'a> {
    round: &'a Round<'a>,
    system: &'a System,
    values: Vec<Evaluator<'a>>,
    /// What the loop and those within it compute.
    computed: Vec<Term>,
}

pub fn guesses<'a>(
    system: &'a System,
    id: LocationId,
    round: &'a Round<'a>,
    samples: &'a [Model],
) -> Vec<Term> {
    let terms = system.terms();
    let within = system
        .cycles
        .iter()
        .find(|cycle| cycle.head == id)
        .map_or(vec![id], |cycle| cycle.members.clone());
    let edges = system.edges_within(&within).flat_map(|edge| edge.updates.iter().copied());
    let computed =
        terms.subterms_until(edges, |term| round.is_old(term) && terms.op(term) != Op::Select);
    let mut fitter = Fitter {
        round,
        system,
        values: samples.iter().map(|model| model.evaluator(terms)).collect(),
        computed,
    };
    let (mut guesses, mut sorts) = (Vec::new(), Vec::new());
    let arrays: Vec<_> =
        round.values.iter().filter(|value| value.var.part == Part::Array).collect();
    round.numbers().iter().for_each(|value| push_new(&mut sorts, terms.sort(value.head)));
    for sort in sorts {
        let mut numbers = fitter.numbers(sort, &arrays);
        numbers.truncate(limits::FITTED_NUMBERS);
        let rows = (0..samples.len())
            .map(|sample| numbers.iter().map(|&term| fitter.number(sample, term)).collect())
            .collect();
        let equations = polynomials::equations(rows, limits::FITTED_MONOMIALS);
        let found = equations.iter().map(|equation| polynomials::term(terms, &numbers, equation));
        guesses.extend(
            found.filter(|&fact| terms.variables([fact]).iter().any(|&var| !round.is_old(var))),
        );
    }
    for array in arrays {
        guesses.extend(fitter.about_array(array));
    }
    guesses
}

impl Fitter<'_> {
    fn number(&mut self, sample: usize, term: Term) -> i128 {
        self.values[sample]
            .value(term)
            .integer(self.system.terms().width(term), true)
            .try_into()
            .unwrap_or(0)
    }

    /// The numbers of a sort, with the plainest first, since later ones are explained by earlier ones.
    fn numbers(&self, sort: Sort, arrays: &[&Moving]) -> Vec<Term> {
        let (round, terms, mut numbers) = (self.round, self.round.terms, Vec::new());
        let mut moving = round.numbers();
        moving.sort_by_key(|value| !terms.is_const(terms.sub(value.next, value.head)));
        let (counters, others) = moving.split_at(moving.len().min(1));
        // An element that stays the same throughout the loop is as good as a variable.
        let fixed_reads = self.computed.iter().copied().filter(|&term| {
            terms.op(term) == Op::Select
                && terms.variables([term]).iter().all(|&var| round.is_old(var))
        });
        let cells = arrays.iter().flat_map(|array| {
            self.fixed_offsets(array).into_iter().flat_map(|offset| {
                [array.entry, array.head].map(|whole| terms.select(whole, offset))
            })
        });
        let entries = moving.iter().map(|value| value.entry);
        let all = (counters.iter().map(|value| value.head))
            .chain(round.fixed.iter().copied())
            .chain(entries)
            .chain(fixed_reads)
            .chain(others.iter().map(|value| value.head))
            .chain(cells);
        all.filter(|&term| terms.sort(term) == sort && !terms.is_const(term))
            .for_each(|term| push_new(&mut numbers, term));
        numbers
    }

    /// The places of an array that every round writes.
    fn fixed_offsets(&self, array: &Moving) -> Vec<Term> {
        let terms = self.round.terms;
        let layers = terms.subterms_until([array.next], |term| {
            term <= array.head || terms.sort(term) != terms.sort(array.head)
        });
        let offsets =
            layers.into_iter().filter_map(|term| Some(terms.operands_of(Op::Store, term)?[1]));
        offsets
            .filter(|&offset| terms.variables([offset]).iter().all(|&var| self.round.is_old(var)))
            .collect()
    }

    fn about_array(&mut self, array: &Moving) -> Vec<Term> {
        let (round, terms, mut guesses) = (self.round, self.round.terms, Vec::new());
        let Sort::Array { index, element } = terms.sort(array.head) else { return guesses };
        let (sort, size) = (Sort::from(element), element_size(element.into()));
        let Some(any) = self.system.any_index.into_iter().find(|&any| terms.sort(any) == sort)
        else {
            return guesses;
        };
        let at = |whole, k| {
            terms.select(
                whole,
                terms.mul(terms.convert(k, true, index.into()), terms.number(index.into(), size)),
            )
        };
        let is_kept = terms.eq(at(array.head, any), at(array.entry, any));
        for written in
            self.fixed_offsets(array).into_iter().filter_map(|offset| index_of(terms, offset, size))
        {
            guesses.push(
                terms.or(terms.eq(terms.convert(any, true, terms.sort(written)), written), is_kept),
            );
        }
        let is_counter = |value: &&Moving| {
            terms.sort(value.head) == sort
                && terms.as_signed(terms.sub(value.next, value.head)).is_some_and(|step| step != 0)
        };
        let Some(counter) = round.numbers().into_iter().find(is_counter) else { return guesses };
        let step = terms.as_signed(terms.sub(counter.next, counter.head)).unwrap_or(1);
        let before =
            |left, right| if step < 0 { terms.lt(right, left) } else { terms.lt(left, right) };
        let (is_skipped, is_passed) = (before(any, counter.entry), before(any, counter.head));
        guesses.extend([is_skipped, terms.not(is_passed)].map(|when| terms.implies(when, is_kept)));

        let mut others = vec![array.entry];
        let read =
            self.computed.iter().filter_map(|&term| Some(terms.operands_of(Op::Select, term)?[0]));
        read.filter(|&whole| round.is_old(whole) && terms.sort(whole) == terms.sort(array.head))
            .for_each(|whole| push_new(&mut others, whole));
        let mut numbers = vec![counter.head];
        numbers.extend(round.fixed.iter().filter(|&&term| terms.sort(term) == sort));
        numbers.truncate(limits::FITTED_NUMBERS / 2);
        let is_natural = terms.le(terms.like(any, 0), any);
        let is_in_step =
            terms.is_zero(terms.rem(terms.sub(any, counter.entry), terms.like(any, step.abs())));
        let done = [
            terms.and(is_natural, is_passed),
            terms.all([terms.not(is_skipped), is_passed, is_in_step]),
        ];
        let pending = numbers[1..]
            .iter()
            .map(|&limit| terms.all([terms.not(is_passed), is_natural, terms.lt(any, limit)]));
        for stretches in [done.to_vec(), pending.collect()] {
            guesses.extend(stretches.into_iter().find_map(|stretch| {
                // With few features at first, since an equation that needs no others is the likelier to be kept.
                [&[][..], &others].into_iter().find_map(|others| {
                    let features = |k| {
                        [k].into_iter()
                            .chain(numbers.iter().copied())
                            .chain(others.iter().chain([&array.head]).map(|&whole| at(whole, k)))
                            .collect::<Vec<_>>()
                    };
                    let equation = polynomials::explain_last(
                        self.rows(stretch, any, features),
                        limits::FITTED_MONOMIALS,
                    )?;
                    Some(
                        terms.implies(stretch, polynomials::term(terms, &features(any), &equation)),
                    )
                })
            }));
        }
        guesses
    }

    /// The values of the `features` at each index of each sample that is in a stretch.
    fn rows(
        &mut self,
        stretch: Term,
        any: Term,
        features: impl Fn(Term) -> Vec<Term>,
    ) -> Vec<Vec<i128>> {
        let (terms, mut rows) = (self.round.terms, Vec::new());
        for k in (0..limits::SAMPLED_ELEMENTS).map(|k| terms.like(any, k)) {
            let (is_within, features) =
                (terms.substitute(stretch, &mut [(any, k)].into_iter().collect()), features(k));
            for sample in 0..self.values.len() {
                if self.values[sample].holds(is_within) {
                    rows.push(features.iter().map(|&term| self.number(sample, term)).collect());
                }
            }
        }
        rows
    }
}
