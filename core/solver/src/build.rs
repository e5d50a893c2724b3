//! One constructor for each operator. See [`Op`] for their meanings.

use crate::{FloatOp, Op, Sort, Term, Terms};
use std::cmp::Ordering;

macro_rules! binary {
    ($sort:expr; $($name:ident $op:ident),*) => {$(
        pub fn $name(&self, left: Term, right: Term) -> Term {
            debug_assert_eq!(self.sort(left), self.sort(right));
            let sort: Option<Sort> = $sort;
            self.apply(Op::$op, sort.unwrap_or_else(|| self.sort(left)), &[left, right])
        }
    )*};
}

impl Terms {
    binary!(None; add Add, sub Sub, mul Mul, div Div, rem Rem, udiv Udiv, urem Urem);
    binary!(None; bit_and BitAnd, bit_or BitOr, bit_xor BitXor, shl Shl, shr Shr, ushr Ushr);
    binary!(Some(Sort::Bool); and And, or Or, eq Eq, lt Lt, ult Ult);
    binary!(Some(Sort::Bool); add_overflows AddOverflows, sub_overflows SubOverflows);
    binary!(Some(Sort::Bool); mul_overflows MulOverflows);

    pub fn not(&self, term: Term) -> Term {
        self.apply(Op::Not, Sort::Bool, &[term])
    }

    pub fn implies(&self, premise: Term, conclusion: Term) -> Term {
        self.or(self.not(premise), conclusion)
    }

    pub fn all(&self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::TRUE, |all, term| self.and(all, term))
    }

    pub fn any(&self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::FALSE, |any, term| self.or(any, term))
    }

    pub fn ite(&self, condition: Term, then: Term, otherwise: Term) -> Term {
        debug_assert_eq!(self.sort(then), self.sort(otherwise));
        self.apply(Op::Ite, self.sort(then), &[condition, then, otherwise])
    }

    pub fn ne(&self, left: Term, right: Term) -> Term {
        self.not(self.eq(left, right))
    }

    pub fn le(&self, left: Term, right: Term) -> Term {
        self.not(self.lt(right, left))
    }

    pub fn ule(&self, left: Term, right: Term) -> Term {
        self.not(self.ult(right, left))
    }

    /// The constant `number` in the sort of `term`.
    pub fn like(&self, term: Term, number: i128) -> Term {
        self.number(self.sort(term), number)
    }

    pub fn is_zero(&self, term: Term) -> Term {
        self.eq(term, self.like(term, 0))
    }

    pub fn neg(&self, term: Term) -> Term {
        self.apply(Op::Neg, self.sort(term), &[term])
    }

    pub fn bit_not(&self, term: Term) -> Term {
        self.apply(Op::BitNot, self.sort(term), &[term])
    }

    /// The `width` bits from bit `low` upwards.
    pub fn extract(&self, term: Term, low: u32, width: u32) -> Term {
        debug_assert!(low + width <= self.width(term));
        if width == self.width(term) {
            return term;
        }
        self.apply(Op::Extract(low as u8), Sort::bits(width), &[term])
    }

    /// Whether the bit is set.
    pub fn bit(&self, term: Term, position: u32) -> Term {
        self.eq(self.extract(term, position, 1), self.bits(1, 1))
    }

    pub fn concat(&self, high: Term, low: Term) -> Term {
        self.apply(Op::Concat, Sort::bits(self.width(high) + self.width(low)), &[high, low])
    }

    /// Converts between bit-vectors and integers as C does: `signed` is how to read `term`.
    pub fn convert(&self, term: Term, signed: bool, to: Sort) -> Term {
        let op = match (self.sort(term), to) {
            (Sort::Int, Sort::Int) => return term,
            (Sort::Int, _) => Op::IntToBits,
            (_, Sort::Int) if signed => Op::SignedToInt,
            (_, Sort::Int) => Op::UnsignedToInt,
            (from, _) => match from.width().cmp(&to.width()) {
                Ordering::Less if signed => Op::SignExtend,
                Ordering::Less => Op::ZeroExtend,
                Ordering::Equal => return term,
                Ordering::Greater => Op::Extract(0),
            },
        };
        self.apply(op, to, &[term])
    }

    /// Truncates, or pads with zeros.
    pub fn resize(&self, term: Term, width: u32) -> Term {
        self.convert(term, false, Sort::bits(width))
    }

    /// `Add`, `Mul`, `Div`, `Eq` or `Lt`. To subtract, add the negation.
    pub fn float(&self, op: FloatOp, left: Term, right: Term) -> Term {
        let compares = matches!(op, FloatOp::Eq | FloatOp::Lt);
        let sort = if compares { Sort::Bool } else { self.sort(left) };
        self.apply(Op::Float(op), sort, &[left, right])
    }

    pub fn float_neg(&self, term: Term) -> Term {
        let width = self.width(term);
        self.bit_xor(term, self.bits(width, 1 << (width - 1)))
    }

    /// `Resize`, `FromSigned`, `FromUnsigned` or `ToSigned`, with a result of `width` bits.
    pub fn float_convert(&self, op: FloatOp, term: Term, width: u32) -> Term {
        self.apply(Op::Float(op), Sort::bits(width), &[term])
    }

    pub fn fill(&self, index: Sort, element: Term) -> Term {
        self.apply(Op::Fill, Sort::array(index, self.sort(element)), &[element])
    }

    pub fn select(&self, array: Term, index: Term) -> Term {
        let Sort::Array { element, .. } = self.sort(array) else {
            unreachable!("only arrays have elements")
        };
        self.apply(Op::Select, element.into(), &[array, index])
    }

    pub fn store(&self, array: Term, index: Term, element: Term) -> Term {
        self.apply(Op::Store, self.sort(array), &[array, index, element])
    }
}
