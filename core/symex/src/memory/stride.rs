//! Which offsets a term can stand for: `4 * i + 8` is a multiple of 4, so it meets whole `int`s.

use crate::data::Stride;
use crate::{Symex, limits};
use rustc_hash::FxHashMap;
use stepcheck_c::ir::{Type, TypeId};
use stepcheck_solver::{Op, Term};

impl Symex {
    pub(crate) fn stride(&self, offset: Term) -> Stride {
        self.stride_within(offset, limits::STRIDE_DEPTH)
    }

    fn stride_within(&self, offset: Term, depth: u32) -> Stride {
        let terms = &*self.terms;
        if let Some(phase) = terms.as_signed(offset).filter(|phase| phase.unsigned_abs() >> 63 == 0)
        {
            return Stride { step: 0, phase };
        }
        if let Some(&stride) = self.strides.borrow().get(&offset) {
            return stride;
        }
        let (node, facts) = (terms.node(offset), terms.facts(offset));
        let of = |position: usize| self.stride_within(node.operands[position], depth - 1);
        // Wrapping around would keep only the powers of two.
        let magnitude = |term| {
            let facts = terms.facts(term);
            u128::from(facts.min.unsigned_abs().max(facts.max.unsigned_abs()))
        };
        let [first, second] = [0, 1].map(|position| magnitude(node.operands[position]));
        let may_wrap = !self.is_ideal()
            && match node.op {
                Op::Add => first + second,
                Op::Mul => first * second,
                _ => 0,
            } >> 63
                != 0;
        let stride = match node.op {
            _ if depth == 0 || may_wrap => None,
            Op::Label(_) => Some(of(0)),
            Op::Ite => Some(of(1).join(of(2))),
            Op::Add => Some(of(0).plus(of(1))),
            Op::Mul if of(1).step == 0 => {
                Some(Stride::new(of(0).step * of(1).phase, of(0).phase * of(1).phase))
            }
            _ => None,
        };
        let by_low_bits = Stride::new(1 << facts.known_low.min(16), facts.low.into());
        let stride = stride
            .filter(|stride| stride.step != 0 || stride.phase.unsigned_abs() >> 63 == 0)
            .unwrap_or(by_low_bits);
        self.strides.borrow_mut().insert(offset, stride);
        stride
    }

    /// A term that gives `offset` when multiplied by `size`, if its form shows one.
    pub(crate) fn quotient(&self, offset: Term, size: i128) -> Option<Term> {
        let terms = &*self.terms;
        let is_structure =
            |term| matches!(terms.op(term), Op::Add | Op::Sub | Op::Neg | Op::Ite | Op::Label(_));
        let mut quotients = FxHashMap::default();
        let divided = |term| {
            Some(terms.like(term, terms.as_signed(term).filter(|bytes| bytes % size == 0)? / size))
        };
        let leaf = |term| match terms.operands_of(Op::Mul, term) {
            _ if size == 1 => Some(term),
            Some([index, factor, _]) => Some(terms.mul(index, divided(factor)?)),
            None => divided(term),
        };
        for term in terms.subterms_until([offset], |term| {
            terms.sort(term) != self.offset_sort() || !is_structure(term)
        }) {
            let node = terms.node(term);
            let operand = |&arg: &Term| match quotients.get(&arg) {
                _ if terms.sort(arg) != node.sort => Some(arg),
                Some(&quotient) => Some(quotient),
                None => leaf(arg),
            };
            let args: Vec<Term> = node.args().iter().map(operand).collect::<Option<_>>()?;
            quotients.insert(term, terms.apply(node.op, node.sort, &args));
        }
        quotients.get(&offset).copied().or_else(|| leaf(offset))
    }

    /// The size of the smallest scalar in a type.
    pub(crate) fn grain(&self, ty: TypeId) -> u8 {
        let types = &self.program.types;
        match types[types.innermost(ty)] {
            // Whatever a struct holds starts at a multiple of its scalars' least size.
            Type::Record(record) => {
                types[record].fields.iter().map(|field| self.grain(field.ty)).min().unwrap_or(1)
            }
            _ => types
                .scalar(types.innermost(ty))
                .map_or(1, |scalar| types.scalar_size(scalar) as u8),
        }
    }
}
