//! Sums that a round seems to leave unchanged, such as `x + 2 * y` or `2 * sum - i * i - i`.
//!
//! The round is evaluated from some small states. Each gives a vector of changes, and the sums are
//! the vectors at right angles to them all, found by elimination. States from anywhere suggest sums
//! that never change; the states along one run suggest sums that keep a particular value; and those
//! along several suggest sums that include powers and multiples of a counter.

use super::round::{Moving, Round};
use fastrand::Rng;
use stepcheck_solver::{Model, Sort, Term, Terms, Value, mask, to_signed};

const SAMPLES: u32 = 48;
const RUNS: u32 = 4;
const LARGEST_FACTOR: i128 = 1 << 12;
/// How many values a counter may be multiplied by.
const MULTIPLIERS: usize = 4;

/// A variable or a product: on entry, and before and after the arbitrary round.
#[derive(Clone, Copy)]
struct Summand {
    entry: Term,
    head: Term,
    next: Term,
}

/// The equations that are worth a try, with those that are likely to hold last.
pub fn equations(round: &Round) -> Vec<Term> {
    let (terms, moving, fixed) = (round.terms, round.numbers(), &round.fixed);
    let (mut likely, mut others, mut rng) = (Vec::new(), Vec::new(), Rng::with_seed(0));
    for width in [8, 16, 32, 64] {
        let group = moving.iter().filter(|value| terms.width(value.head) == width);
        let group: Vec<Summand> =
            group.map(|&&Moving { entry, head, next, .. }| Summand { entry, head, next }).collect();
        if group.len() < 2 {
            continue;
        }
        let all = group.iter().flat_map(|value| [value.entry, value.head, value.next]);
        let variables = terms.variables(all.chain(fixed.iter().copied()));
        let choices = &variables[variables.partition_point(|&variable| round.is_old(variable))..];
        let mut linear = Basis::new(terms, &group);
        for sample in 0..SAMPLES {
            let mut model = Model::default();
            randomise(terms, &mut model, &variables, 2 << (sample % 4), &mut rng);
            linear.observe(&model);
        }
        likely.extend(linear.equations(|value| value.entry));
        if linear.vectors.len() + 1 >= group.len() {
            continue;
        }
        let summands = [&group[..], &products(terms, &group, fixed)].concat();
        let mut polynomial = Basis::new(terms, &summands);
        for run in 0..2 * RUNS {
            let (mut linear, mut model) = (Basis::new(terms, &group), Model::default());
            randomise(terms, &mut model, &variables, if run < RUNS { 3 } else { 12 }, &mut rng);
            let mut state = values(terms, &model, &group, |value| value.entry);
            for _ in 0..if run < RUNS { SAMPLES / 2 } else { RUNS } {
                randomise(terms, &mut model, choices, 3, &mut rng);
                model.scalars.extend(group.iter().map(|value| value.head).zip(state));
                linear.observe(&model);
                polynomial.observe(&model);
                state = values(terms, &model, &group, |value| value.next);
            }
            let reached = |value: &Summand| {
                terms.constant(Sort::bits(width), model.scalars[&value.head].clone())
            };
            // They may only hold together.
            others.extend((run < RUNS).then(|| terms.all(linear.equations(reached))));
        }
        likely.extend(polynomial.equations(|value| value.entry));
    }
    [others, likely].concat()
}

/// The square and the cube of the slowest counter, and its products with what does not change.
fn products(terms: &Terms, group: &[Summand], fixed: &[Term]) -> Vec<Summand> {
    let speed = |value: &Summand| Some(terms.as_signed(terms.sub(value.next, value.head))?.abs());
    let Some(&counter) =
        group.iter().filter(|value| speed(value).is_some()).min_by_key(|value| speed(value))
    else {
        return Vec::new();
    };
    let times = |other: Summand| Summand {
        entry: terms.mul(counter.entry, other.entry),
        head: terms.mul(counter.head, other.head),
        next: terms.mul(counter.next, other.next),
    };
    let mut multipliers = Vec::new();
    for term in fixed.iter().copied().chain(group.iter().map(|value| value.entry)) {
        let suits = terms.sort(term) == terms.sort(counter.head) && !terms.is_const(term);
        multipliers.extend((suits && !multipliers.contains(&term)).then_some(term));
    }
    let multipliers = multipliers.into_iter().take(MULTIPLIERS);
    let multipliers = multipliers.map(|term| Summand { entry: term, head: term, next: term });
    multipliers.chain([counter, times(counter)]).map(times).collect()
}

fn randomise(terms: &Terms, model: &mut Model, variables: &[Term], spread: i128, rng: &mut Rng) {
    for &variable in variables {
        let value = match terms.sort(variable) {
            Sort::Bits(width) => Value::Bits(rng.i128(-1..spread) as u128 & mask(width.into())),
            Sort::Int => Value::Int(rng.i128(-1..spread).into()),
            _ => Value::Bool(rng.bool()),
        };
        model.scalars.insert(variable, value);
    }
}

fn values(
    terms: &Terms,
    model: &Model,
    group: &[Summand],
    term_of: fn(&Summand) -> Term,
) -> Vec<Value> {
    let mut evaluator = model.evaluator(terms);
    group.iter().map(|value| evaluator.value(term_of(value))).collect()
}

/// The factors of the sums that no round has yet been seen to change.
struct Basis<'a> {
    terms: &'a Terms,
    group: &'a [Summand],
    vectors: Vec<Vec<i128>>,
}

impl<'a> Basis<'a> {
    fn new(terms: &'a Terms, group: &'a [Summand]) -> Self {
        let unit = |row| (0..group.len()).map(|column| (row == column).into()).collect();
        Self { terms, group, vectors: (0..group.len()).map(unit).collect() }
    }

    fn observe(&mut self, model: &Model) {
        let width = self.terms.width(self.group[0].head);
        let (before, after) = (
            values(self.terms, model, self.group, |value| value.head),
            values(self.terms, model, self.group, |value| value.next),
        );
        let changes: Vec<i128> = after
            .iter()
            .zip(&before)
            .map(|(after, before)| to_signed(after.bits().wrapping_sub(before.bits()), width))
            .collect();
        let dot = |vector: &[i128]| {
            vector.iter().zip(&changes).map(|(factor, change)| factor * change).sum::<i128>()
        };
        let Some(position) = self.vectors.iter().position(|vector| dot(vector) != 0) else {
            return;
        };
        let pivot = self.vectors.remove(position);
        for vector in &mut self.vectors {
            let (own, pivots) = (dot(vector), dot(&pivot));
            vector
                .iter_mut()
                .zip(&pivot)
                .for_each(|(factor, other)| *factor = *factor * pivots - other * own);
            let divisor =
                vector.iter().fold(0, |divisor, factor| num_integer::gcd(divisor, *factor));
            vector.iter_mut().for_each(|factor| *factor /= divisor);
        }
        self.vectors.retain(|vector| vector.iter().all(|factor| factor.abs() <= LARGEST_FACTOR));
    }

    /// That each sum is what it is in the state `reference`, with positive factors on both sides.
    fn equations(&self, reference: impl Fn(&Summand) -> Term) -> Vec<Term> {
        let terms = self.terms;
        let equation = |factors: &Vec<i128>| {
            let leading =
                factors.iter().find(|&&factor| factor != 0).map_or(1, |factor| factor.signum());
            let sum = |sign: i128, term_of: &dyn Fn(&Summand) -> Term| {
                let sign = sign * leading;
                let products =
                    self.group.iter().zip(factors).filter(|(_, factor)| **factor * sign > 0);
                products.fold(terms.like(self.group[0].head, 0), |sum, (value, factor)| {
                    terms.add(sum, terms.mul(term_of(value), terms.like(sum, factor * sign)))
                })
            };
            let difference = terms.sub(sum(1, &reference), sum(-1, &reference));
            terms.eq(
                sum(1, &|value| value.head),
                terms.add(sum(-1, &|value| value.head), difference),
            )
        };
        self.vectors.iter().map(equation).collect()
    }
}
