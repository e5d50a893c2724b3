//! Pointers as numbers. An object gets an address when the program first looks at one, and only
//! such an object can be reached from a number.

use crate::{ObjectId, Pointer, Symex, Target};
use std::collections::BTreeMap;
use std::ops::Range;
use stepcheck_solver::{Sort, Term, mask};

/// The room left around an object, so that a pointer just outside it comes back from a number.
const MARGIN: u64 = 1 << 12;
const FIRST: u64 = 1 << 28;

#[derive(Default)]
pub(crate) struct Addresses {
    /// With their margins.
    ranges: BTreeMap<ObjectId, Range<u64>>,
    used: u64,
}

impl Addresses {
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }
}

impl Symex {
    pub(crate) fn address_sort(&self) -> Sort {
        Sort::Bits(8 * self.program.types.pointer_size() as u8)
    }

    pub(crate) fn address(&self, pointer: &Pointer) -> Term {
        let width = self.address_sort().width();
        self.by_target(pointer, |target| {
            self.terms.add(
                self.terms.resize(target.offset, width),
                self.terms.bits(width, self.base(target.object).into()),
            )
        })
    }

    /// The address, for a program that can then look at its bits.
    pub(crate) fn exposed_address(&self, pointer: &Pointer) -> Term {
        if !self.settings.trust_addresses {
            let real = pointer.targets().iter().filter(|target| target.object != ObjectId::NONE);
            real.for_each(|target| self.raise(crate::Gap::Address, target.when));
        }
        self.address(pointer)
    }

    fn base(&self, object: ObjectId) -> u64 {
        if object == ObjectId::NONE {
            return 0;
        }
        let widest = if self.program.types.pointer_size() == 8 { 1 << 40 } else { 1 << 24 };
        let size = self
            .terms
            .as_signed(self.object(object).size)
            .map_or(widest, |size| (size as u64).min(widest));
        let Addresses { ranges, used } = &mut *self.addresses.borrow_mut();
        let range = ranges.entry(object).or_insert_with(|| {
            let start = FIRST + *used;
            *used += size.next_multiple_of(MARGIN) + 2 * MARGIN;
            start..FIRST + *used
        });
        let has_wrapped = u128::from(range.end) > mask(self.address_sort().width());
        self.raise(crate::Gap::UnknownObject, has_wrapped.into());
        range.start + MARGIN
    }

    pub(crate) fn plain_pointer(&self, number: Term) -> Pointer {
        Pointer::to(ObjectId::NONE, self.terms.convert(number, false, self.offset_sort()))
    }

    pub(crate) fn pointer_at(&self, address: Term) -> Pointer {
        let terms = &*self.terms;
        let number = |number: u64| terms.like(address, number.into());
        self.raise(
            crate::Gap::UnknownObject,
            (self.has_set_slots.get() && !terms.is_const(address)).into(),
        );
        let addresses = self.addresses.borrow();
        let cases = addresses.ranges.iter().map(|(&object, range)| Target {
            object,
            when: terms.and(
                terms.ule(number(range.start), address),
                terms.ult(address, number(range.end)),
            ),
            offset: terms.convert(
                terms.sub(address, number(range.start + MARGIN)),
                true,
                self.offset_sort(),
            ),
        });
        let cases: Vec<Target> = cases.collect();
        let when = terms.not(terms.any(cases.iter().map(|case| case.when)));
        Pointer::of(
            [Target { when, ..self.plain_pointer(address).targets()[0] }].into_iter().chain(cases),
        )
    }
}
