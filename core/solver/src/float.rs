//! IEEE 754 arithmetic, restated on bit-vectors.
//!
//! Each operation takes its operands apart, works out the exact result with one last "sticky" bit
//! that stands for all that was dropped, and rounds once. Infinities and NaNs are chosen around it.

use crate::{FloatOp, Node, Term, Terms, mask};

/// Wide enough, as a signed number, for any exponent on the way.
const EXPONENT_WIDTH: u32 = 14;

#[derive(Clone, Copy)]
struct Format<'a> {
    terms: &'a Terms,
    width: u32,
    /// The significand's length, with its hidden bit.
    precision: u32,
}

/// The number `significand * 2^exponent`, with the binary point after the significand's top bit.
#[derive(Clone, Copy)]
struct Number {
    negative: Term,
    exponent: Term,
    significand: Term,
}

pub(crate) fn restate(terms: &Terms, op: FloatOp, node: &Node) -> Term {
    let [left, right, _] = node.operands;
    let format = |width| Format { terms, width, precision: if width == 32 { 24 } else { 53 } };
    let (from, to) = (format(terms.width(left)), format(node.sort.width()));
    match op {
        FloatOp::Add => from.add(left, right),
        FloatOp::Mul => from.multiply(left, right),
        FloatOp::Div => from.divide(left, right),
        FloatOp::Eq | FloatOp::Lt => from.compare(op, left, right),
        FloatOp::Resize => {
            let number = from.unpack(left);
            to.special(from.is_nan(left), from.is_infinite(left), number.negative, to.round(number))
        }
        FloatOp::FromSigned | FloatOp::FromUnsigned => {
            let negative = terms.and((op == FloatOp::FromSigned).into(), from.is_negative(left));
            let significand = terms.ite(negative, terms.neg(left), left);
            to.round(Number { negative, exponent: to.exponent(from.width as i32 - 1), significand })
        }
        FloatOp::ToSigned => from.truncate(left, to.width),
    }
}

impl Format<'_> {
    fn bias(self) -> i32 {
        mask(self.width - self.precision - 1) as i32
    }

    fn exponent(self, exponent: i32) -> Term {
        self.terms.bits(EXPONENT_WIDTH, exponent as u128)
    }

    fn infinity(self) -> Term {
        self.terms.bits(self.width - 1, mask(self.width - self.precision) << (self.precision - 1))
    }

    fn magnitude(self, float: Term) -> Term {
        self.terms.resize(float, self.width - 1)
    }

    fn is_negative(self, float: Term) -> Term {
        self.terms.bit(float, self.width - 1)
    }

    fn is_nan(self, float: Term) -> Term {
        self.terms.ult(self.infinity(), self.magnitude(float))
    }

    fn is_infinite(self, float: Term) -> Term {
        self.terms.eq(self.infinity(), self.magnitude(float))
    }

    fn is_zero(self, float: Term) -> Term {
        self.terms.is_zero(self.magnitude(float))
    }

    fn flag(self, condition: Term, width: u32) -> Term {
        self.terms.ite(condition, self.terms.bits(width, 1), self.terms.bits(width, 0))
    }

    fn unpack(self, float: Term) -> Number {
        let Self { terms, width, precision } = self;
        let field =
            terms.resize(terms.extract(float, precision - 1, width - precision), EXPONENT_WIDTH);
        let normal = terms.not(terms.is_zero(field));
        Number {
            negative: self.is_negative(float),
            exponent: terms
                .sub(terms.ite(normal, field, self.exponent(1)), self.exponent(self.bias())),
            significand: terms.concat(self.flag(normal, 1), terms.resize(float, precision - 1)),
        }
    }

    fn special(self, nan: Term, infinite: Term, negative: Term, finite: Term) -> Term {
        let Self { terms, width, precision } = self;
        let quiet = terms.bits(width, mask(width - precision + 1) << (precision - 2));
        let infinity = terms.concat(self.flag(negative, 1), self.infinity());
        terms.ite(nan, quiet, terms.ite(infinite, infinity, finite))
    }

    /// Shifts the significand up until its top bit is set, by halving steps.
    fn normalise(self, mut number: Number) -> Number {
        let terms = self.terms;
        let width = terms.width(number.significand);
        let mut count = self.exponent(0);
        for step in (0..width.next_power_of_two().ilog2()).rev().map(|stage| 1 << stage) {
            let clear = terms.is_zero(terms.extract(number.significand, width - step, step));
            let shifted = terms.shl(number.significand, terms.bits(width, step.into()));
            number.significand = terms.ite(clear, shifted, number.significand);
            count =
                terms.bit_or(count, terms.ite(clear, self.exponent(step as i32), self.exponent(0)));
        }
        Number { exponent: terms.sub(number.exponent, count), ..number }
    }

    /// Shifts right, and sets the lowest bit if any set bit fell off.
    fn shift_sticky(self, bits: Term, count: Term) -> Term {
        let terms = self.terms;
        let (width, count) = (terms.width(bits), terms.resize(count, terms.width(bits)));
        let lost = terms.bit_and(bits, terms.bit_not(terms.shl(terms.like(bits, -1), count)));
        terms.bit_or(terms.ushr(bits, count), self.flag(terms.not(terms.is_zero(lost)), width))
    }

    fn round(self, exact: Number) -> Term {
        let Self { terms, width, precision } = self;
        let Number { negative, exponent, significand } = self.normalise(exact);
        // Keep the precision, a rounding bit and a sticky bit.
        let (length, kept) = (terms.width(significand), precision + 2);
        let short = if length < kept {
            terms.concat(significand, terms.bits(kept - length, 0))
        } else {
            terms
                .resize(self.shift_sticky(significand, self.exponent((length - kept) as i32)), kept)
        };
        let above_least = terms.sub(exponent, self.exponent(1 - self.bias()));
        let subnormal = terms.lt(above_least, self.exponent(0));
        let short = terms.ite(subnormal, self.shift_sticky(short, terms.neg(above_least)), short);
        let up = terms.and(terms.bit(short, 1), terms.or(terms.bit(short, 0), terms.bit(short, 2)));
        // The hidden bit, and any carry out of rounding, add themselves to the exponent's field.
        let field =
            terms.resize(terms.ite(subnormal, self.exponent(0), above_least), width - precision);
        let base = terms.concat(field, terms.bits(precision - 1, 0));
        let fraction = terms.resize(terms.extract(short, 2, precision), width - 1);
        let rounded = terms.add(terms.add(base, fraction), self.flag(up, width - 1));
        let bounded =
            terms.ite(terms.lt(self.exponent(self.bias()), exponent), self.infinity(), rounded);
        let magnitude = terms.ite(terms.is_zero(exact.significand), terms.like(base, 0), bounded);
        terms.concat(self.flag(negative, 1), magnitude)
    }

    fn add(self, left: Term, right: Term) -> Term {
        let terms = self.terms;
        let swap = terms.ult(self.magnitude(left), self.magnitude(right));
        let (larger, smaller) = (terms.ite(swap, right, left), terms.ite(swap, left, right));
        let (big, small) = (self.unpack(larger), self.unpack(smaller));
        let widen = |bits| terms.resize(terms.concat(bits, terms.bits(3, 0)), self.precision + 4);
        let aligned =
            self.shift_sticky(widen(small.significand), terms.sub(big.exponent, small.exponent));
        let opposed = terms.ne(big.negative, small.negative);
        let significand =
            terms.add(widen(big.significand), terms.ite(opposed, terms.neg(aligned), aligned));
        let cancels = terms.and(opposed, terms.eq(self.magnitude(left), self.magnitude(right)));
        let negative = terms.and(big.negative, terms.not(cancels));
        let sum =
            Number { negative, exponent: terms.add(big.exponent, self.exponent(1)), significand };
        let nan = terms.or(self.is_nan(larger), terms.and(self.is_infinite(larger), cancels));
        self.special(nan, self.is_infinite(larger), negative, self.round(sum))
    }

    fn multiply(self, left: Term, right: Term) -> Term {
        let terms = self.terms;
        let (first, second) = (self.unpack(left), self.unpack(right));
        let widen = |number: Number| terms.resize(number.significand, 2 * self.precision);
        let product = Number {
            negative: terms.ne(first.negative, second.negative),
            exponent: terms.add(terms.add(first.exponent, second.exponent), self.exponent(1)),
            significand: terms.mul(widen(first), widen(second)),
        };
        let either = |test: fn(Self, Term) -> Term| terms.or(test(self, left), test(self, right));
        let nan = terms
            .or(either(Self::is_nan), terms.and(either(Self::is_infinite), either(Self::is_zero)));
        self.special(nan, either(Self::is_infinite), product.negative, self.round(product))
    }

    fn divide(self, left: Term, right: Term) -> Term {
        let Self { terms, precision, .. } = self;
        let [top, bottom] = [left, right].map(|float| self.normalise(self.unpack(float)));
        let dividend = terms.concat(top.significand, terms.bits(precision + 2, 0));
        let divisor = terms.resize(bottom.significand, 2 * precision + 2);
        let inexact = terms.not(terms.is_zero(terms.urem(dividend, divisor)));
        let digits = terms.concat(
            terms.resize(terms.udiv(dividend, divisor), precision + 3),
            self.flag(inexact, 1),
        );
        let quotient = Number {
            negative: terms.ne(top.negative, bottom.negative),
            exponent: terms.sub(top.exponent, bottom.exponent),
            significand: terms.ite(self.is_infinite(right), terms.like(digits, 0), digits),
        };
        let both = |test: fn(Self, Term) -> Term| terms.and(test(self, left), test(self, right));
        let nan = terms.any([
            self.is_nan(left),
            self.is_nan(right),
            both(Self::is_zero),
            both(Self::is_infinite),
        ]);
        let infinite = terms.or(self.is_infinite(left), self.is_zero(right));
        self.special(nan, infinite, quotient.negative, self.round(quotient))
    }

    fn compare(self, op: FloatOp, left: Term, right: Term) -> Term {
        let terms = self.terms;
        let ordered = terms.not(terms.or(self.is_nan(left), self.is_nan(right)));
        let zeros = terms.and(self.is_zero(left), self.is_zero(right));
        if op == FloatOp::Eq {
            return terms.and(ordered, terms.or(zeros, terms.eq(left, right)));
        }
        let negatives = terms.and(self.is_negative(left), self.is_negative(right));
        let less = terms.ite(negatives, terms.lt(right, left), terms.lt(left, right));
        terms.all([ordered, terms.not(zeros), less])
    }

    fn truncate(self, float: Term, width: u32) -> Term {
        let terms = self.terms;
        let Number { negative, exponent, significand } = self.unpack(float);
        let wide = width.max(self.precision);
        let top_aligned = terms
            .shl(terms.resize(significand, wide), terms.bits(wide, (wide - self.precision).into()));
        let count = terms.resize(terms.sub(self.exponent(wide as i32 - 1), exponent), wide);
        let whole = terms.resize(terms.ushr(top_aligned, count), width);
        let fits = terms.lt(exponent, self.exponent(width as i32 - 1));
        terms.ite(
            fits,
            terms.ite(negative, terms.neg(whole), whole),
            terms.bits(width, 1 << (width - 1)),
        )
    }
}
