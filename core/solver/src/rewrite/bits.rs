//! Rules for cutting, joining and widening, so that a value split into bytes comes back whole.

use crate::{Facts, Node, Op, Sort, Term, Terms};

impl Terms {
    pub(super) fn rewrite_extract(&self, term: Term, low: u32, width: u32) -> Option<Term> {
        let node = self.node(term);
        let [first, second, _] = node.operands;
        match node.op {
            Op::Extract(below) => Some(self.extract(first, low + u32::from(below), width)),
            Op::Concat => {
                let seam = self.width(second);
                if low >= seam {
                    Some(self.extract(first, low - seam, width))
                } else {
                    (low + width <= seam).then(|| self.extract(second, low, width))
                }
            }
            Op::ZeroExtend | Op::SignExtend if low + width <= self.width(first) => {
                Some(self.extract(first, low, width))
            }
            Op::ZeroExtend if low >= self.width(first) => Some(self.bits(width, 0)),
            Op::ZeroExtend | Op::SignExtend if low == 0 => {
                Some(self.apply(node.op, Sort::bits(width), &[first]))
            }
            _ => None,
        }
    }

    pub(super) fn rewrite_concat(&self, high: Term, low: Term) -> Option<Term> {
        let width = self.width(high) + self.width(low);
        if self.as_bits(high) == Some(0) {
            return Some(self.resize(low, width));
        }
        let (upper, lower) = (self.node(high), self.node(low));
        let (Op::Extract(from), Op::Extract(start)) = (upper.op, lower.op) else { return None };
        let whole = upper.operands[0];
        let adjacent =
            whole == lower.operands[0] && u32::from(from) == u32::from(start) + self.width(low);
        adjacent.then(|| self.extract(whole, start.into(), width))
    }

    pub(super) fn rewrite_conversion(&self, node: &Node) -> Option<Term> {
        let operand = node.operands[0];
        let inner = self.node(operand);
        let source = inner.operands[0];
        match (node.op, inner.op) {
            (Op::IntToBits, Op::SignedToInt) | (Op::SignExtend, Op::SignExtend) => {
                Some(self.convert(source, true, node.sort))
            }
            (Op::IntToBits, Op::UnsignedToInt) | (_, Op::ZeroExtend) => {
                Some(self.convert(source, false, node.sort))
            }
            // Widening undoes a narrowing that lost nothing.
            (_, Op::Extract(0)) if self.sort(source) == node.sort && Facts::cover(node.sort) => {
                let (wide, limits) = (self.facts(source), Facts::unknown(inner.sort));
                let fits = match node.op {
                    Op::SignExtend => wide.min >= limits.min && wide.max <= limits.max,
                    _ => wide.umax <= limits.umax,
                };
                fits.then_some(source)
            }
            _ => None,
        }
    }
}
