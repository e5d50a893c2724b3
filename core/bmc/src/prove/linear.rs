//! Sums that a round seems to leave unchanged, such as `x + 2 * y`.
//!
//! The round is evaluated from some small states. Each gives a vector of changes, and the sums are
//! the vectors at right angles to them all, found by elimination.

use super::inductor::Tracked;
use stepcheck_solver::{Model, Sort, Term, Terms, Value, mask, to_signed};

const SAMPLES: u64 = 48;
const LARGEST_FACTOR: i128 = 1 << 12;

pub fn conserved(terms: &Terms, moving: &[&Tracked]) -> Vec<Term> {
    let mut sums = Vec::new();
    for width in [8, 16, 32, 64] {
        let group: Vec<&Tracked> =
            moving.iter().copied().filter(|value| terms.width(value.head) == width).collect();
        if group.len() > 1 {
            sums.extend(
                basis(terms, &group).iter().map(|factors| equation(terms, &group, factors)),
            );
        }
    }
    sums
}

fn basis(terms: &Terms, group: &[&Tracked]) -> Vec<Vec<i128>> {
    let variables = terms.variables(group.iter().flat_map(|value| [value.head, value.next]));
    let mut basis: Vec<Vec<i128>> = (0..group.len())
        .map(|row| (0..group.len()).map(|column| (row == column).into()).collect())
        .collect();
    let mut rng = fastrand::Rng::with_seed(0);
    for sample in 0..SAMPLES {
        let mut model = Model::default();
        for &variable in &variables {
            let spread = 2 << (sample % 4);
            match terms.sort(variable) {
                Sort::Bool => drop(model.scalars.insert(variable, Value::Bool(rng.bool()))),
                Sort::Bits(width) => drop(model.scalars.insert(
                    variable,
                    Value::Bits(rng.i128(-1..spread) as u128 & mask(width.into())),
                )),
                _ => {}
            }
        }
        let mut values = model.evaluator(terms);
        let change = |value: &&Tracked| {
            to_signed(
                values.value(value.next).bits().wrapping_sub(values.value(value.head).bits()),
                terms.width(value.head),
            )
        };
        let changes: Vec<i128> = group.iter().map(change).collect();
        let dot = |vector: &[i128]| {
            vector.iter().zip(&changes).map(|(factor, change)| factor * change).sum::<i128>()
        };
        let Some(position) = basis.iter().position(|vector| dot(vector) != 0) else { continue };
        let pivot = basis.remove(position);
        for vector in &mut basis {
            let (own, pivots) = (dot(vector), dot(&pivot));
            vector
                .iter_mut()
                .zip(&pivot)
                .for_each(|(factor, other)| *factor = *factor * pivots - other * own);
            let divisor =
                vector.iter().fold(0, |divisor, factor| num_integer::gcd(divisor, *factor));
            vector.iter_mut().for_each(|factor| *factor /= divisor);
        }
        basis.retain(|vector| vector.iter().all(|factor| factor.abs() <= LARGEST_FACTOR));
    }
    basis
}

/// That the sum is what it was on entry, with positive factors on each side.
fn equation(terms: &Terms, group: &[&Tracked], factors: &[i128]) -> Term {
    let sum = |sign: i128, term_of: fn(&Tracked) -> Term| {
        let products = group.iter().zip(factors).filter(|(_, factor)| **factor * sign > 0);
        products.fold(terms.like(group[0].head, 0), |sum, (value, factor)| {
            terms.add(sum, terms.mul(term_of(value), terms.like(sum, factor * sign)))
        })
    };
    let difference = terms.sub(sum(1, |value| value.entry), sum(-1, |value| value.entry));
    terms.eq(sum(1, |value| value.head), terms.add(sum(-1, |value| value.head), difference))
}
