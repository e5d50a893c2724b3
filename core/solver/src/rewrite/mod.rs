//! Word-level rewriting: each rule replaces a new node by a simpler term of the same value.
//!
//! Constants go to the right of operators that commute, and other operands are ordered by age, so
//! that more terms are shared. An operation on a choice among constants is done on each of them.

mod arithmetic;
mod bits;
mod compare;
mod logic;

use crate::{FloatOp, Node, Op, Sort, Term, Terms, limits};

impl Terms {
    pub(crate) fn rewrite(&self, node: &Node) -> Option<Term> {
        let [left, right, third] = node.operands;
        let rank = |term| (self.is_const(term), term);
        if commutes(node.op) && rank(left) > rank(right) {
            return Some(self.apply(node.op, node.sort, &[right, left]));
        }
        let rewritten = match node.op {
            Op::And | Op::Or => return self.rewrite_connective(node.op, left, right),
            Op::Ite => return self.rewrite_ite(left, right, third),
            Op::Select => return self.rewrite_select(left, right),
            Op::Store => return self.rewrite_store(left, right, third),
            Op::Not | Op::Fill => return None,
            Op::Eq => self.rewrite_eq(left, right),
            Op::Lt | Op::Ult => self.rewrite_less(node.op, left, right),
            Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => {
                self.rewrite_overflow(node.op, left, right)
            }
            Op::Extract(low) => self.rewrite_extract(left, low.into(), node.sort.width()),
            Op::Concat => self.rewrite_concat(left, right),
            Op::ZeroExtend | Op::SignExtend | Op::IntToBits => self.rewrite_conversion(node),
            _ => self.rewrite_arithmetic(node.op, left, right),
        };
        rewritten.or_else(|| self.distribute(node))
    }

    /// `(c ? 1 : 2) + 3` is `c ? 4 : 5`.
    fn distribute(&self, node: &Node) -> Option<Term> {
        let mut open = node.args().iter().enumerate().filter(|&(_, &arg)| !self.is_const(arg));
        let (position, &choice) = open.next()?;
        let limit = if node.sort == Sort::Bool { u32::MAX } else { limits::ARITHMETIC_CHOICES };
        if open.next().is_some() || !(2..=limit).contains(&self.facts(choice).choices) {
            return None;
        }
        let [condition, then, otherwise] = self.node(choice).operands;
        let on = |branch| {
            let mut operands = node.operands;
            operands[position] = branch;
            self.apply(node.op, node.sort, &operands[..node.args().len()])
        };
        Some(self.ite(condition, on(then), on(otherwise)))
    }

    fn rewrite_select(&self, array: Term, index: Term) -> Option<Term> {
        let mut below = array;
        for _ in 0..limits::STORES_SKIPPED {
            let node = self.node(below);
            let [inner, stored_at, element] = node.operands;
            match node.op {
                Op::Fill => return Some(inner),
                Op::Store if stored_at == index => return Some(element),
                Op::Store if self.surely_differ(stored_at, index) => below = inner,
                _ => break,
            }
        }
        (below != array).then(|| self.select(below, index))
    }

    fn rewrite_store(&self, array: Term, index: Term, element: Term) -> Option<Term> {
        let [inner, stored_at, _] = self.operands_of(Op::Store, array)?;
        (stored_at == index).then(|| self.store(inner, index, element))
    }

    /// The operands of `term`, if its operator is `op`.
    pub fn operands_of(&self, op: Op, term: Term) -> Option<[Term; 3]> {
        let node = self.node(term);
        (node.op == op).then_some(node.operands)
    }
}

fn commutes(op: Op) -> bool {
    use Op::*;
    matches!(op, And | Or | Eq | Add | Mul | BitAnd | BitOr | BitXor | AddOverflows | MulOverflows)
        || matches!(op, Float(FloatOp::Add | FloatOp::Mul | FloatOp::Eq))
}
