//! The polynomial equations that rows of numbers satisfy, such as `2*s == i*i + i`.
//!
//! Each monomial gives a column, the simplest first. A column that is a combination of earlier ones
//! gives an equation, and no multiple of its monomial is tried after it. The elimination is done
//! modulo a prime, so that numbers stay small; the factors are then read back as small fractions.

use stepcheck_solver::{Term, Terms};

const PRIME: i64 = (1 << 31) - 1;
const LARGEST_DENOMINATOR: i64 = 60;
const LARGEST_FACTOR: i64 = 1 << 20;
/// An equation counts only if there are this many rows more than it takes to force one.
const SPARE_ROWS: usize = 4;

/// The positions of its factors, in order.
type Monomial = Vec<usize>;
/// Whole multiples of monomials that add up to zero. The last is the one that the others explain.
pub type Equation = Vec<(i64, Monomial)>;

fn inverse(number: i64) -> i64 {
    (0..31).rev().fold(1, |power, bit| {
        power * power % PRIME * if (PRIME - 2) >> bit & 1 == 1 { number } else { 1 } % PRIME
    })
}

struct Fit<'a> {
    rows: &'a [Vec<i128>],
    /// For each independent monomial: its column after elimination, a row where that is 1 and later
    /// ones are 0, and the combination of monomials that it is.
    basis: Vec<(Monomial, Vec<i64>, usize, Vec<i64>)>,
}

impl Fit<'_> {
    /// The equation that explains a monomial, or else it is added to the basis. `Some(None)` if it
    /// is explained only by chance.
    fn add(&mut self, monomial: &[usize]) -> Option<Option<Equation>> {
        let product = |row: &Vec<i128>| {
            monomial
                .iter()
                .fold(1, |product, &at| product * row[at].rem_euclid(PRIME.into()) as i64 % PRIME)
        };
        let mut column: Vec<_> = self.rows.iter().map(product).collect();
        let mut factors = [vec![0; self.basis.len()], vec![1]].concat();
        for (_, other, pivot, others_factors) in &self.basis {
            let times = PRIME - column[*pivot];
            for (own, other) in
                column.iter_mut().zip(other).chain(factors.iter_mut().zip(others_factors))
            {
                *own = (*own + times * other) % PRIME;
            }
        }
        if let Some(pivot) = column.iter().position(|&entry| entry != 0) {
            let times = inverse(column[pivot]);
            column.iter_mut().chain(&mut factors).for_each(|entry| *entry = *entry * times % PRIME);
            self.basis.push((monomial.to_vec(), column, pivot, factors));
            return None;
        }
        let whole = (1..=LARGEST_DENOMINATOR).find_map(|denominator| {
            let scaled =
                factors.iter().map(|factor| (factor * denominator + PRIME / 2) % PRIME - PRIME / 2);
            scaled
                .map(|factor| (factor.abs() <= LARGEST_FACTOR).then_some(factor))
                .collect::<Option<Vec<_>>>()
        });
        let monomials = self.basis.iter().map(|each| each.0.clone()).chain([monomial.to_vec()]);
        let equation = whole
            .map(|whole| whole.into_iter().zip(monomials).filter(|part| part.0 != 0).collect());
        Some(equation.filter(|_| self.rows.len() >= self.basis.len() + SPARE_ROWS))
    }

    /// Tries the monomials of the first `count` numbers, a degree at a time, until `is_done`.
    fn grow(
        &mut self,
        count: usize,
        most: usize,
        mut is_done: impl FnMut(&mut Self, Vec<Equation>) -> bool,
    ) {
        let (mut last, mut explained) = (vec![Monomial::new()], Vec::<Monomial>::new());
        self.add(&[]);
        for _ in 1..=3 {
            let longer = last.iter().flat_map(|monomial| {
                (monomial.last().copied().unwrap_or(0)..count)
                    .map(|at| [&monomial[..], &[at]].concat())
            });
            let (mut equations, tried): (_, Vec<_>) = (Vec::new(), longer.collect());
            last.clear();
            for monomial in tried {
                let has = |factor: &usize, within: &Monomial| {
                    within.iter().filter(|each| *each == factor).count()
                };
                if self.basis.len() >= most
                    || explained.iter().any(|known| {
                        known.iter().all(|factor| has(factor, known) <= has(factor, &monomial))
                    })
                {
                    continue;
                }
                match self.add(&monomial) {
                    Some(equation) => {
                        equations.extend(equation);
                        explained.push(monomial);
                    }
                    None => last.push(monomial),
                }
            }
            if is_done(self, equations) {
                break;
            }
        }
    }
}

fn distinct(mut rows: Vec<Vec<i128>>) -> Vec<Vec<i128>> {
    rows.sort();
    rows.dedup();
    rows
}

/// Among at `most` so many monomials.
pub fn equations(rows: Vec<Vec<i128>>, most: usize) -> Vec<Equation> {
    let (rows, mut all) = (distinct(rows), Vec::new());
    Fit { rows: &rows, basis: Vec::new() }.grow(
        rows.first().map_or(0, Vec::len),
        most,
        |_, equations| {
            all.extend(equations);
            false
        },
    );
    all
}

/// The last number of each row as a polynomial in the others.
pub fn explain_last(rows: Vec<Vec<i128>>, most: usize) -> Option<Equation> {
    let (rows, mut found) = (distinct(rows), None);
    let last = rows.first()?.len() - 1;
    Fit { rows: &rows, basis: Vec::new() }.grow(last, most, |fit, _| {
        let answer = fit.add(&[last]);
        fit.basis.truncate(fit.basis.len() - usize::from(answer.is_none()));
        found = answer.clone().flatten();
        answer.is_some()
    });
    found
}

/// With positive factors on both sides, in the arithmetic of the `numbers`, which are of one sort.
pub fn term(terms: &Terms, numbers: &[Term], equation: &Equation) -> Term {
    let like = |number: i64| terms.like(numbers[0], number.into());
    let side = |sign: i64| {
        let parts = equation.iter().rev().filter(|part| part.0 * sign > 0);
        let product = |(factor, monomial): &(i64, Monomial)| {
            terms.mul(
                monomial.iter().fold(like(1), |product, &at| terms.mul(product, numbers[at])),
                like(factor * sign),
            )
        };
        parts.map(product).fold(like(0), |sum, part| terms.add(sum, part))
    };
    terms.eq(side(1), side(-1))
}
