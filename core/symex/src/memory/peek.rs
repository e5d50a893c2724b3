//! Looks into memory from outside the program, as a claim about `a[i]` or `p->count` does.

use crate::{Pointer, State, Symex, Value};
use stepcheck_c::ir::Scalar;
use stepcheck_solver::{Sort, Term};

impl Symex {
    /// What is at an address. Nothing is checked, so outside any object it is some fixed value.
    pub fn peek(&self, state: &State, address: &Pointer, ty: Scalar) -> Value {
        let value = self.load(state, address, self.shape(ty));
        self.raised.take();
        value
    }

    /// The address `count` elements of `size` bytes further on.
    pub fn advanced(&self, address: &Pointer, count: Term, size: u64) -> Pointer {
        let count = self.terms.convert(count, true, self.offset_sort());
        self.moved(address, self.terms.mul(count, self.offset(size as i64)))
    }

    /// The number of a pointer's object, and its offset in bytes, as unbounded integers.
    pub fn object_and_offset(&self, pointer: &Pointer) -> [Term; 2] {
        [self.object_number(pointer), self.by_target(pointer, |target| target.offset)]
            .map(|term| self.terms.convert(term, true, Sort::Int))
    }
}
