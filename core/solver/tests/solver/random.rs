//! Random terms, which reuse recent ones and favour edge values so that rewrite rules fire.

use fastrand::Rng;
use stepcheck_solver::{Op, Sort, Term, Terms, mask};

pub struct Generator<'a> {
    terms: &'a Terms,
    rng: Rng,
    pub variables: Vec<Term>,
    pub made: Vec<Term>,
}

pub fn edgy_bits(rng: &mut Rng, width: u32) -> u128 {
    let base = [0, 0, 1 << (width - 1), 1 << rng.u32(..width), rng.u128(..)][rng.usize(..5)];
    base.wrapping_add_signed(rng.i128(-2..3)) & mask(width)
}

pub fn float_bits(rng: &mut Rng, width: u32) -> u128 {
    let fraction = if width == 32 { 23 } else { 52 };
    let most = mask(width - fraction - 1);
    let exponents = [0, 1, most, most - 1, most / 2 + rng.u128(..70) - 4, rng.u128(..most)];
    let sign = u128::from(rng.bool()) << (width - 1);
    sign | exponents[rng.usize(..6)] << fraction | edgy_bits(rng, fraction)
}

impl<'a> Generator<'a> {
    pub fn run(terms: &'a Terms, seed: u64, integers: bool, count: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let width = [1, 3, 4, 8, 8, 13, 32][rng.usize(..7)];
        let sorts = [Sort::bits(width), if integers { Sort::Int } else { Sort::bits(2 * width) }];
        let variables = [Sort::Bool, sorts[0], sorts[1]]
            .repeat(2)
            .into_iter()
            .map(|sort| terms.var(sort))
            .collect();
        let mut generator = Self { terms, rng, variables, made: Vec::new() };
        for _ in 0..count {
            let side = generator.rng.usize(..2);
            let term = generator.term(sorts[side], sorts[1 - side]);
            generator.made.push(term);
        }
        generator
    }

    fn pick(&mut self, sort: Sort) -> Term {
        let known = self.variables.iter().chain(&self.made).rev();
        let recent: Vec<Term> =
            known.copied().filter(|&term| self.terms.sort(term) == sort).take(4).collect();
        match sort {
            Sort::Int if self.rng.u8(..3) == 0 => self.terms.int(self.rng.i8(-3..4)),
            Sort::Bits(width) if self.rng.u8(..3) == 0 => {
                self.terms.bits(width.into(), edgy_bits(&mut self.rng, width.into()))
            }
            Sort::Bool if self.rng.u8(..3) == 0 => self.terms.not(recent[0]),
            _ => recent[self.rng.usize(..recent.len())],
        }
    }

    fn term(&mut self, sort: Sort, other: Sort) -> Term {
        use Op::*;
        let terms = self.terms;
        let [left, right, third] = [0; 3].map(|_| self.pick(sort));
        let [test, second_test, third_test] = [0; 3].map(|_| self.pick(Sort::Bool));
        let (width, bits) = (sort.width(), sort != Sort::Int);
        let rng = &mut self.rng;
        match rng.u8(..20) {
            0..4 => terms.apply([Add, Add, Sub, Mul][rng.usize(..4)], sort, &[left, right]),
            4 => {
                terms.apply([Div, Rem, BitAnd, BitOr, BitXor][rng.usize(..5)], sort, &[left, right])
            }
            5 | 6 if bits => terms.apply(
                [Udiv, Urem, Shl, Shr, Ushr, Div, Rem, BitAnd][rng.usize(..8)],
                sort,
                &[left, right],
            ),
            7 => terms.apply([Neg, BitNot][rng.usize(..2)], sort, &[left]),
            8 | 9 => terms.ite(test, left, right),
            10 | 11 => terms.apply([Eq, Lt][rng.usize(..2)], Sort::Bool, &[left, right]),
            12 if bits => terms.apply(
                [Ult, AddOverflows, SubOverflows, MulOverflows][rng.usize(..4)],
                Sort::Bool,
                &[left, right],
            ),
            13 | 14 => terms.convert(left, rng.bool(), other),
            15 if width > 1 => {
                let seam = rng.u32(1..width);
                terms.concat(terms.extract(left, seam, width - seam), terms.extract(right, 0, seam))
            }
            16 => {
                let stored = terms.store(terms.fill(sort, third), left, right);
                terms.select(
                    terms.ite(test, stored, terms.store(stored, right, left)),
                    self.pick(sort),
                )
            }
            17 => terms.ite(test, second_test, third_test),
            _ => terms.apply(
                [And, Or, And, Or, Eq][rng.usize(..5)],
                Sort::Bool,
                &[test, second_test],
            ),
        }
    }
}
