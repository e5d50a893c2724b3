//! `<math.h>`. Signs and roundings are exact; any other function of an unknown is arbitrary.

use crate::Symex;
use crate::convert::float_of_bits;
use stepcheck_c::ir::MathFn;
use stepcheck_solver::{FloatOp, Sort, Term, mask};

/// C libraries differ in the last bits of `sin` and its kin, by no more than these can count.
const SLACK_BITS: u8 = 5;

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
            _ => {
                let mut results = self.opaque_results.borrow_mut();
                return *results
                    .entry((function, first, second))
                    .or_insert_with(|| terms.var(sort));
            }
        };
        terms.ite(less(magnitude, coarse), with_sign(whole, first), first)
    }
}
