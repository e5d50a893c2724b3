//! Rules for comparisons and overflow tests, most of them from value ranges.

use crate::{Facts, Op, Sort, Term, Terms, facts::signed_range, mask};

impl Terms {
    /// A quick test that makes no new terms.
    pub(crate) fn surely_differ(&self, left: Term, right: Term) -> bool {
        let ((base, offset), (other_base, other_offset)) =
            (self.split_offset(left), self.split_offset(right));
        base == other_base && offset != other_offset
            || Facts::cover(self.sort(left)) && self.facts(left).excludes(&self.facts(right))
    }

    pub(super) fn rewrite_eq(&self, left: Term, right: Term) -> Option<Term> {
        if left == right {
            return Some(Term::TRUE);
        }
        if self.sort(left) == Sort::Bool {
            return match right {
                Term::TRUE => Some(left),
                Term::FALSE => Some(self.not(left)),
                _ => None,
            };
        }
        if self.surely_differ(left, right) {
            return Some(Term::FALSE);
        }
        let (node, other) = (self.node(left), self.node(right));
        let [first, second, third] = node.operands;
        if !self.is_const(right) {
            let ([other_first, other_second, _], same) = (other.operands, node.op == other.op);
            return match node.op {
                Op::ZeroExtend | Op::SignExtend | Op::Neg | Op::BitNot
                    if same && self.sort(first) == self.sort(other_first) =>
                {
                    Some(self.eq(first, other_first))
                }
                Op::Add if same && second == other_second => Some(self.eq(first, other_first)),
                Op::Add if same && first == other_first => Some(self.eq(second, other_second)),
                _ => None,
            };
        }
        match node.op {
            Op::Add if self.is_const(second) => Some(self.eq(first, self.sub(right, second))),
            Op::BitXor if self.is_const(second) => {
                Some(self.eq(first, self.bit_xor(right, second)))
            }
            Op::Sub | Op::BitXor if self.as_signed(right) == Some(0) => {
                Some(self.eq(first, second))
            }
            Op::Neg => Some(self.eq(first, self.neg(right))),
            Op::ZeroExtend | Op::SignExtend => {
                let narrow = self.resize(right, self.width(first));
                let fits = self.apply(node.op, node.sort, &[narrow]) == right;
                Some(if fits { self.eq(first, narrow) } else { Term::FALSE })
            }
            Op::Concat => {
                let low_width = self.width(second);
                let high = self.eq(first, self.extract(right, low_width, self.width(first)));
                Some(self.and(high, self.eq(second, self.resize(right, low_width))))
            }
            Op::Ite if self.is_const(second) || self.is_const(third) => {
                Some(self.ite(first, self.eq(second, right), self.eq(third, right)))
            }
            _ => None,
        }
    }

    pub(super) fn rewrite_less(&self, op: Op, left: Term, right: Term) -> Option<Term> {
        if left == right {
            return Some(Term::FALSE);
        }
        if !Facts::cover(self.sort(left)) {
            return None;
        }
        let (low, high) = (self.facts(left), self.facts(right));
        let (always, never) = match op {
            Op::Lt => (low.max < high.min, low.min >= high.max),
            _ => (low.umax < high.umin, low.umin >= high.umax),
        };
        if always || never {
            return Some(always.into());
        }
        if op == Op::Ult && low.min >= 0 && high.min >= 0 {
            return Some(self.lt(left, right));
        }
        if op == Op::Ult && low.umax == 0 {
            return Some(self.ne(left, right));
        }
        // Sign extension keeps both orders.
        let narrow_sort = [left, right]
            .into_iter()
            .find_map(|side| Some(self.sort(self.operands_of(Op::SignExtend, side)?[0])))?;
        let narrow = |side| match self.operands_of(Op::SignExtend, side) {
            Some([inner, ..]) => (self.sort(inner) == narrow_sort).then_some(inner),
            None => {
                let number = self.as_signed(side)?;
                let narrow = self.number(narrow_sort, number);
                (self.as_signed(narrow) == Some(number)).then_some(narrow)
            }
        };
        Some(self.apply(op, Sort::Bool, &[narrow(left)?, narrow(right)?]))
    }

    pub(super) fn rewrite_overflow(&self, op: Op, left: Term, right: Term) -> Option<Term> {
        if self.sort(left) == Sort::Int {
            return Some(Term::FALSE);
        }
        if !Facts::cover(self.sort(left)) {
            return None;
        }
        let operation = match op {
            Op::AddOverflows => Op::Add,
            Op::SubOverflows => Op::Sub,
            _ => Op::Mul,
        };
        let most = mask(self.width(left) - 1) as i128;
        let (min, max) = signed_range(operation, &self.facts(left), &self.facts(right))?;
        if min >= !most && max <= most {
            return Some(Term::FALSE);
        }
        // With a constant, the test is a comparison with constants.
        let constant = self.as_signed(right)?;
        let (least_safe, most_safe) = match operation {
            Op::Add => (!most - constant, most - constant),
            Op::Sub => (!most + constant, most + constant),
            _ if constant > 0 => (!most / constant, most / constant),
            _ => (most / constant, !most / constant),
        };
        let below = self.lt(left, self.like(left, least_safe.max(!most)));
        Some(self.or(below, self.lt(self.like(left, most_safe.min(most)), left)))
    }
}
