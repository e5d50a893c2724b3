//! Rules for the connectives and for `Ite`.

use crate::{Op, Sort, Term, Terms};

impl Terms {
    fn are_opposite(&self, left: Term, right: Term) -> bool {
        self.operands_of(Op::Not, left.max(right))
            .is_some_and(|[inner, ..]| inner == left.min(right))
    }

    /// The comments speak of `And`; the rules for `Or` are their duals.
    pub(super) fn rewrite_connective(&self, op: Op, left: Term, right: Term) -> Option<Term> {
        let (dual, absorbing) =
            if op == Op::And { (Op::Or, Term::FALSE) } else { (Op::And, Term::TRUE) };
        if left == right {
            return Some(left);
        }
        if self.are_opposite(left, right) {
            return Some(absorbing);
        }
        for (one, other) in [(left, right), (right, left)] {
            let node = self.node(other);
            if node.op != op && node.op != dual {
                continue;
            }
            let [first, second, _] = node.operands;
            for (part, rest) in [(first, second), (second, first)] {
                // a & (a & b), a & (a | b), a & (!a & b), a & (!a | b)
                if part == one {
                    return Some(if node.op == op { other } else { one });
                }
                if self.are_opposite(part, one) {
                    let absorbs = node.op == op;
                    return Some(if absorbs {
                        absorbing
                    } else {
                        self.apply(op, Sort::Bool, &[one, rest])
                    });
                }
            }
        }
        // (a | b) & (a | !b)
        let [first, second, _] = self.operands_of(dual, left)?;
        let [third, fourth, _] = self.operands_of(dual, right)?;
        [(first, second), (second, first)].into_iter().find_map(|(shared, rest)| {
            let resolves = shared == third && self.are_opposite(rest, fourth)
                || shared == fourth && self.are_opposite(rest, third);
            resolves.then_some(shared)
        })
    }

    pub(super) fn rewrite_ite(&self, condition: Term, then: Term, otherwise: Term) -> Option<Term> {
        if let Some([positive, ..]) = self.operands_of(Op::Not, condition) {
            return Some(self.ite(positive, otherwise, then));
        }
        if then == Term::TRUE || then == condition {
            return Some(self.or(condition, otherwise));
        }
        if otherwise == Term::FALSE || otherwise == condition {
            return Some(self.and(condition, then));
        }
        if then == Term::FALSE {
            return Some(self.and(self.not(condition), otherwise));
        }
        if otherwise == Term::TRUE {
            return Some(self.implies(condition, then));
        }
        if let Some([inner, first, second]) = self.operands_of(Op::Ite, then) {
            if inner == condition {
                return Some(self.ite(condition, first, otherwise));
            }
            if second == otherwise {
                return Some(self.ite(self.and(condition, inner), first, otherwise));
            }
            if first == otherwise {
                return Some(self.ite(self.and(condition, self.not(inner)), second, otherwise));
            }
        }
        let [inner, first, second] = self.operands_of(Op::Ite, otherwise)?;
        if inner == condition {
            Some(self.ite(condition, then, second))
        } else if first == then {
            Some(self.ite(self.or(condition, inner), then, second))
        } else {
            (second == then).then(|| self.ite(self.and(self.not(condition), inner), first, then))
        }
    }
}
