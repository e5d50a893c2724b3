//! `<math.h>`. Signs and roundings are exact; of any other function of an unknown little is
//! known but its range.

use crate::Symex;
use crate::convert::float_of_bits;
use stepcheck_c::ir::MathFn;
use stepcheck_solver::{FloatOp, Sort, Term, mask};

/// C libraries differ in the last bits of `sin` and its kin, by no more than these can count.
const SLACK_BITS: u8 = 5;
const TABLED_EXPONENTS: u8 = 64;

impl Symex {
    /// For a function of one operand, `second` repeats it.
    pub(crate) fn math(&self, function: MathFn, first: Term, second: Term) -> Term {
        let terms = &*self.terms;
        let (sort, width) = (terms.sort(first), terms.width(first));
        let float = |number| self.float_constant(sort, number);
        if let (Some(first), Some(second)) = (terms.as_bits(first), terms.as_bits(second)) {
            let result = function.apply(float_of_bits(first, width), float_of_bits(second, width));
            if function.is_exact(result)
                || terms.as_bits(float(result.abs())) < Some(1 << SLACK_BITS)
            {
                return float(result);
            }
            let key = (function, terms.bits(width, first), terms.bits(width, second));
            let slack = *self
                .opaque_results
                .borrow_mut()
                .entry(key)
                .or_insert_with(|| terms.var(Sort::Bits(SLACK_BITS)));
            return terms.add(float(result), terms.convert(slack, true, sort));
        }
        let magnitude = terms.bit_and(first, terms.bits(width, mask(width - 1)));
        let with_sign = |magnitude, of| terms.bit_or(magnitude, terms.bit_and(of, float(-0.0)));
        let less = |left, right| terms.float(FloatOp::Lt, left, right);
        let add = |left, right| terms.float(FloatOp::Add, left, right);
        // From here up every float is whole, so adding and taking it away rounds to even.
        let coarse = float(if width == 32 { 2f64.powi(23) } else { 2f64.powi(52) });
        let nearest = || add(add(magnitude, coarse), terms.float_neg(coarse));
        let down = || terms.ite(less(magnitude, nearest()), add(nearest(), float(-1.0)), nearest());
        let up = || terms.ite(less(nearest(), magnitude), add(nearest(), float(1.0)), nearest());
        let whole = match function {
            MathFn::Fabs => return magnitude,
            MathFn::Copysign => {
                // The sign of a NaN that arithmetic has made differs between machines and compilers.
                let is_number = terms.float(FloatOp::Eq, second, second);
                return with_sign(magnitude, terms.ite(is_number, second, terms.var(sort)));
            }
            MathFn::Rint => nearest(),
            MathFn::Trunc => down(),
            MathFn::Floor => terms.ite(terms.bit(first, width - 1), up(), down()),
            MathFn::Ceil => terms.ite(terms.bit(first, width - 1), down(), up()),
            MathFn::Round => terms.ite(less(magnitude, add(down(), float(0.5))), down(), up()),
            MathFn::Pow => return self.power(first, second),
            _ => return self.within_range(function, first, self.opaque(function, first, second)),
        };
        terms.ite(less(magnitude, coarse), with_sign(whole, first), first)
    }

    fn opaque(&self, function: MathFn, first: Term, second: Term) -> Term {
        let mut results = self.opaque_results.borrow_mut();
        let any = || self.terms.var(self.terms.sort(first));
        *results.entry((function, first, second)).or_insert_with(any)
    }

    /// Keeps an arbitrary result within the function's range, so that `(int)sqrt(n)` fits.
    fn within_range(&self, function: MathFn, operand: Term, result: Term) -> Term {
        let terms = &*self.terms;
        let float = |number| self.float_constant(terms.sort(operand), number);
        let less = |left, right| terms.float(FloatOp::Lt, left, right);
        let is_between = |value, [least, most]: [f64; 2]| {
            terms.and(less(float(least), value), less(value, float(most)))
        };
        // For an operand strictly between the first two, the result is strictly between the others.
        let ranges: &[[[f64; 2]; 2]] = match function {
            MathFn::Sqrt => &[[[0.0, 2.1e9], [0.0, 46_000.0]], [[0.0, 4e18], [0.0, 2.1e9]]],
            MathFn::Sin | MathFn::Cos => &[[[f64::NEG_INFINITY, f64::INFINITY], [-1.001, 1.001]]],
            MathFn::Log | MathFn::Log2 | MathFn::Log10 => {
                &[[[0.0, f64::INFINITY], [-1100.0, 1100.0]]]
            }
            _ => return result,
        };
        let kept = ranges.iter().fold(result, |result, &[from, to]| {
            let strays = terms.and(is_between(operand, from), terms.not(is_between(result, to)));
            terms.ite(strays, float(1.0), result)
        });
        let is_root_of_zero = terms
            .and((function == MathFn::Sqrt).into(), terms.float(FloatOp::Eq, operand, float(0.0)));
        terms.ite(is_root_of_zero, operand, kept)
    }

    /// `pow`, which is looked up for a constant base and a small whole exponent, as in `pow(10, n)`.
    fn power(&self, base: Term, exponent: Term) -> Term {
        let (terms, any) = (&*self.terms, self.opaque(MathFn::Pow, base, exponent));
        let exponents = (0..=TABLED_EXPONENTS).filter(|_| terms.is_const(base));
        exponents.fold(any, |otherwise, whole| {
            let whole = self.float_constant(terms.sort(base), whole.into());
            terms.ite(terms.eq(exponent, whole), self.math(MathFn::Pow, base, whole), otherwise)
        })
    }
}
