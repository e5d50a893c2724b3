//! Pointers inside an array term. They are kept as made-up numbers, a range for each object, which
//! the program must never see: it is a gap if it may read their bytes as anything but a pointer.

use super::addresses::PAGE;
use crate::data::{Encoding, Shape, Stride};
use crate::{Gap, ObjectId, Pointer, Symex, Target};
use stepcheck_solver::{Term, mask};

const FIRST: u64 = 1 << 28;

impl Symex {
    pub(super) fn encoded(&self, pointer: &Pointer) -> Term {
        let (terms, width) = (&*self.terms, self.address_sort().width());
        self.by_target(pointer, |target| {
            terms.add(
                terms.resize(target.offset, width),
                terms.bits(width, self.code_of(target.object).into()),
            )
        })
    }

    fn code_of(&self, object: ObjectId) -> u64 {
        if object == ObjectId::NONE {
            return 0;
        }
        let widest = if self.program.types.pointer_size() == 8 { 1 << 40 } else { 1 << 24 };
        let size = self
            .terms
            .as_signed(self.object(object).size)
            .map_or(widest, |size| (size as u64).min(widest));
        let Encoding { ranges, used } = &mut *self.encoding.borrow_mut();
        let range = ranges.entry(object).or_insert_with(|| {
            let start = FIRST + *used;
            *used += size.next_multiple_of(PAGE) + 2 * PAGE;
            start..FIRST + *used
        });
        let has_wrapped = u128::from(range.end) > mask(self.address_sort().width());
        self.raise(Gap::UnknownObject, has_wrapped.into());
        range.start + PAGE
    }

    pub(super) fn decoded(&self, code: Term) -> Pointer {
        let terms = &*self.terms;
        let number = |number: u64| terms.like(code, number.into());
        self.raise(Gap::UnknownObject, (self.has_set_slots.get() && !terms.is_const(code)).into());
        let encoding = self.encoding.borrow();
        let cases = encoding.ranges.iter().map(|(&object, range)| Target {
            object,
            when: terms
                .and(terms.ule(number(range.start), code), terms.ult(code, number(range.end))),
            offset: terms.convert(
                terms.sub(code, number(range.start + PAGE)),
                true,
                self.offset_sort(),
            ),
        });
        let cases: Vec<Target> = cases.collect();
        let when = terms.not(terms.any(cases.iter().map(|case| case.when)));
        Pointer::of(
            [Target { when, ..self.plain_pointer(code).targets()[0] }].into_iter().chain(cases),
        )
    }

    /// Notes that a pointer is encoded at some place, or that a number is read there.
    pub(super) fn note_encoding(&self, id: ObjectId, offset: Term, shape: Shape) {
        let (object, access) = (self.object(id), (self.repeating_stride(id, offset), shape));
        let mut known = object.exposures.borrow_mut();
        if !known.contains(&access) {
            known.push(access);
        }
        let exposes = |&other: &(Stride, Shape)| {
            other.1.is_pointer() != shape.is_pointer()
                && super::cells::distances(access, other).next().is_some()
        };
        self.raise(Gap::Address, known.iter().any(exposes).into());
    }
}
