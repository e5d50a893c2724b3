//! Keeps unbounded integers from exploding: forty rounds of `x = x * x` would fill any memory.

use crate::limits;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use stepcheck_solver::{Op, Sort, Term, Terms, Value};

/// What a variable, or anything that is not an integer, is reckoned to take.
const TYPICAL_BITS: u64 = 32;

/// For each term, roughly how many bits its value takes.
#[derive(Default)]
pub(crate) struct Growth(RefCell<FxHashMap<Term, u64>>);

impl Growth {
    pub fn is_excessive(&self, terms: &Terms, root: Term) -> bool {
        let mut sizes = self.0.borrow_mut();
        let is_bounded = |term| matches!(terms.sort(term), Sort::Bool | Sort::Bits(_));
        for term in
            terms.subterms_until([root], |term| is_bounded(term) || sizes.contains_key(&term))
        {
            let node = terms.node(term);
            let operands =
                node.args().iter().map(|arg| sizes.get(arg).copied().unwrap_or(TYPICAL_BITS));
            let size = match terms.value(term) {
                Some(Value::Int(integer)) => integer.bits(),
                _ if node.op == Op::Mul => operands.fold(0, u64::saturating_add),
                _ => operands.max().unwrap_or(TYPICAL_BITS),
            };
            sizes.insert(term, size);
        }
        sizes.get(&root).is_some_and(|&size| size > limits::TERM_BITS)
    }
}
