//! What an object holds where it has no cell: an array term from byte offsets to elements of the
//! object's grain. An access that does not line up with the grain goes byte by byte.

use crate::data::{Background, Class, Shape};
use crate::{ObjectId, Symex, Value};
use stepcheck_solver::{Op, Term};

impl Symex {
    pub(crate) fn read_background(
        &self,
        id: ObjectId,
        background: Background,
        offset: Term,
        shape: Shape,
    ) -> Value {
        let (terms, object) = (&*self.terms, self.object(id));
        if let Some(integers) = background.integers {
            if terms.op(integers) != Op::Fill || terms.op(background.bits) != Op::Fill {
                self.note_access(id, offset, shape);
            }
            if shape.class == Class::Ideal {
                return terms.select(integers, offset).into();
            }
        }
        let unit = self.unit(object.grain, offset, shape.size);
        let bits = self.assemble((0..shape.size).step_by(unit.into()).map(|ahead| {
            let (start, shift) = self.locate(object.grain, unit, offset, ahead);
            let element = terms.select(background.bits, start);
            terms.resize(
                shift.map_or(element, |shift| terms.ushr(element, shift)),
                8 * u32::from(unit),
            )
        }));
        match shape.class {
            Class::Pointer if !object.holds_addresses.get() => self.plain_pointer(bits).into(),
            Class::Pointer => self.decoded(bits).into(),
            class => {
                if terms.op(background.bits) != Op::Fill {
                    self.note_encoding(id, offset, shape);
                }
                self.read_as(bits, class)
            }
        }
    }

    pub(crate) fn write_background(
        &self,
        id: ObjectId,
        background: &mut Background,
        offset: Term,
        size: u8,
        value: &Value,
    ) {
        let (terms, object, shape) = (&*self.terms, self.object(id), self.shape_of(size, value));
        if let Some(integers) = &mut background.integers {
            self.note_access(id, offset, shape);
            if shape.class == Class::Ideal {
                *integers = terms.store(*integers, offset, value.term());
                return;
            }
        }
        let bits = match value {
            Value::Pointer(pointer) if pointer.has_object() => {
                object.holds_addresses.set(true);
                self.note_encoding(id, offset, shape);
                self.encoded(pointer)
            }
            _ => self.bits_of(size, value),
        };
        let unit = self.unit(object.grain, offset, size);
        for ahead in (0..size).step_by(unit.into()) {
            let (start, shift) = self.locate(object.grain, unit, offset, ahead);
            let part = terms.extract(bits, 8 * u32::from(ahead), 8 * u32::from(unit));
            let element = shift.map_or(part, |shift| {
                let placed = |byte| terms.shl(terms.resize(byte, terms.width(shift)), shift);
                let others = terms.bit_and(
                    terms.select(background.bits, start),
                    terms.bit_not(placed(terms.bits(8, 0xff))),
                );
                terms.bit_or(others, placed(part))
            });
            background.bits = terms.store(background.bits, start, element);
        }
    }

    /// The size of the pieces of an access: whole elements if it lines up with them, else bytes.
    fn unit(&self, grain: u8, offset: Term, size: u8) -> u8 {
        if size.is_multiple_of(grain) && self.stride(offset).is_multiple_of(grain) {
            grain
        } else {
            1
        }
    }

    /// The element that holds the piece `ahead` of `offset`, and for a part of one, its first bit.
    fn locate(&self, grain: u8, unit: u8, offset: Term, ahead: u8) -> (Term, Option<Term>) {
        let terms = &*self.terms;
        let at = if ahead == 0 { offset } else { terms.add(offset, self.offset(ahead.into())) };
        if unit == grain {
            return (at, None);
        }
        let within = terms.bit_and(at, self.offset(i64::from(grain) - 1));
        (
            terms.bit_and(at, self.offset(-i64::from(grain))),
            Some(terms.resize(terms.mul(within, self.offset(8)), 8 * u32::from(grain))),
        )
    }
}
