//! Reads of arrays, as choices among the values that were stored or read before.

use crate::lower::Lowering;
use crate::{Sum, limits};
use stepcheck_solver::{Op, Sort, Term};

impl Lowering<'_> {
    /// A read as a choice among what was stored. `None` for a read of an array variable, and
    /// for a read through too many stores, which stays arbitrary.
    pub fn read_through(&self, array: Term, index: Term) -> Option<Term> {
        let terms = self.terms;
        let layers =
            terms.subterms_until([array], |term| !matches!(terms.sort(term), Sort::Array { .. }));
        let node = terms.node(array);
        let [first, second, third] = node.operands;
        match node.op {
            _ if layers.len() > limits::ARRAY_NODES => None,
            Op::Fill => Some(first),
            Op::Label(_) => Some(terms.select(first, index)),
            Op::Store => {
                Some(terms.ite(terms.eq(second, index), third, terms.select(first, index)))
            }
            Op::Ite => {
                Some(terms.ite(first, terms.select(second, index), terms.select(third, index)))
            }
            _ => None,
        }
    }

    /// A fresh value, unless an earlier read of the array had the same index.
    pub fn lower_read(&mut self, term: Term) -> Sum {
        let [array, index, _] = self.terms.node(term).operands;
        let mut value = self.arbitrary(term);
        let earlier = self.reads.iter().map(|&read| (read, self.terms.node(read).operands));
        let earlier: Vec<_> = earlier
            .filter(|(_, operands)| operands[0] == array)
            .take(limits::READS_PER_ARRAY)
            .collect();
        for (read, [_, other_index, _]) in earlier.into_iter().rev() {
            let same = self.equal(index, other_index);
            value = self.formulas.choose(same, &self.numbers[&read].clone(), &value);
        }
        self.reads.push(term);
        value
    }
}
