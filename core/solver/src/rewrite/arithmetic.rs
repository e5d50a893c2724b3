//! Rules for arithmetic and bitwise operators. Constants move outwards in sums, where they meet.

use crate::{Facts, Op, Sort, Term, Terms};

impl Terms {
    /// Reads a term as a base plus a constant, either of which may be missing.
    pub(super) fn split_offset(&self, term: Term) -> (Option<Term>, Option<Term>) {
        let node = self.node(term);
        let [base, offset, _] = node.operands;
        match node.op {
            Op::Const(_) => (None, Some(term)),
            Op::Add if self.is_const(offset) && self.as_signed(offset) != Some(0) => {
                (Some(base), Some(offset))
            }
            _ => (Some(term), None),
        }
    }

    pub(super) fn rewrite_arithmetic(&self, op: Op, left: Term, right: Term) -> Option<Term> {
        let sort = self.sort(left);
        let inner = self.node(left);
        let [first, second, _] = inner.operands;
        if matches!(op, Op::Neg | Op::BitNot) {
            return (inner.op == op).then_some(first);
        }
        if matches!(op, Op::Float(_) | Op::SignedToInt | Op::UnsignedToInt) {
            return None;
        }
        let natural = |term| Facts::cover(sort) && self.facts(term).min >= 0;
        let exponent = self.as_bits(right).filter(|bits| bits.is_power_of_two()).map(u128::ilog2);
        match (op, self.as_signed(right)) {
            (Op::Add | Op::Sub | Op::BitOr | Op::BitXor, Some(0))
            | (Op::Shl | Op::Shr | Op::Ushr, Some(0))
            | (Op::Mul | Op::Div | Op::Udiv, Some(1))
            | (Op::BitAnd, Some(-1)) => Some(left),
            (Op::Mul | Op::BitAnd, Some(0)) | (Op::BitOr, Some(-1)) => Some(right),
            (Op::Rem, Some(1)) => Some(self.like(left, 0)),
            (Op::Mul, Some(-1)) => Some(self.neg(left)),
            (Op::Sub | Op::BitXor, _) if left == right => Some(self.like(left, 0)),
            (Op::BitAnd | Op::BitOr, _) if left == right => Some(left),
            (Op::Sub, Some(_)) => Some(self.add(left, self.neg(right))),
            (Op::Add | Op::Mul | Op::BitAnd | Op::BitOr | Op::BitXor, Some(_))
                if inner.op == op && self.is_const(second) =>
            {
                Some(self.apply(op, sort, &[first, self.apply(op, sort, &[second, right])]))
            }
            (Op::Mul, Some(_)) if inner.op == Op::Add && self.is_const(second) => {
                Some(self.add(self.mul(first, right), self.mul(second, right)))
            }
            (Op::Add | Op::Sub, None) if !self.is_const(right) => self.rewrite_sum(op, left, right),
            (Op::Udiv, _) => Some(self.ushr(left, self.like(left, exponent?.into()))),
            (Op::Urem, _) if exponent.is_some() => {
                Some(self.bit_and(left, self.sub(right, self.like(left, 1))))
            }
            (Op::Div, _) if natural(left) && natural(right) => Some(self.udiv(left, right)),
            (Op::Rem, _) if natural(left) && natural(right) => Some(self.urem(left, right)),
            _ => None,
        }
    }

    fn rewrite_sum(&self, op: Op, left: Term, right: Term) -> Option<Term> {
        let sort: Sort = self.sort(left);
        let combine = |left, right| self.apply(op, sort, &[left, right]);
        if let (Some(base), Some(offset)) = self.split_offset(left) {
            return Some(self.add(combine(base, right), offset));
        }
        if let (Some(base), Some(offset)) = self.split_offset(right) {
            return Some(combine(combine(left, base), offset));
        }
        if op == Op::Sub
            && let Some([first, second, _]) = self.operands_of(Op::Add, left)
            && (first == right || second == right)
        {
            return Some(if first == right { second } else { first });
        }
        if op == Op::Add {
            for (difference, other) in [(left, right), (right, left)] {
                match self.operands_of(Op::Sub, difference) {
                    Some([first, second, _]) if second == other => return Some(first),
                    _ => {}
                }
            }
        }
        // 2x + 3x is 5x.
        let scaled = |term| match self.operands_of(Op::Mul, term) {
            Some([base, factor, _]) if self.is_const(factor) => (base, factor),
            _ => (term, self.like(term, 1)),
        };
        let ((base, factor), (other_base, other_factor)) = (scaled(left), scaled(right));
        (base == other_base).then(|| self.mul(base, combine(factor, other_factor)))
    }
}
