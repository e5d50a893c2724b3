//! Contents at known offsets. A cell keeps the value that was stored, and is cut into bytes only
//! when an access meets a part of it.

use crate::{Gap, ObjectId, Symex, Value, Written};
use num_integer::Integer;
use std::cmp::Reverse;

use crate::data::{Cell, Class, Contents, Shape, Stride};
use stepcheck_c::ir::Scalar;
use stepcheck_solver::{Sort, Term};

impl Symex {
    pub(crate) fn shape(&self, ty: Scalar) -> Shape {
        let class = match self.sort(ty) {
            _ if ty == Scalar::Pointer => Class::Pointer,
            Sort::Int => Class::Ideal,
            _ => Class::Bits,
        };
        Shape { size: self.program.types.scalar_size(ty) as u8, class }
    }

    pub(crate) fn shape_of(&self, size: u8, value: &Value) -> Shape {
        let class = match value {
            Value::Pointer(_) => Class::Pointer,
            Value::Term(term) if self.terms.sort(*term) == Sort::Int => Class::Ideal,
            Value::Term(_) => Class::Bits,
        };
        Shape { size, class }
    }

    pub(crate) fn bits_of(&self, size: u8, value: &Value) -> Term {
        match value {
            Value::Pointer(pointer) => self.address(pointer),
            Value::Term(term) => self.machine_bits(*term, 8 * u32::from(size)),
        }
    }

    pub(crate) fn read_as(&self, bits: Term, class: Class) -> Value {
        match class {
            Class::Bits => bits.into(),
            Class::Ideal => self.terms.convert(bits, true, Sort::Int).into(),
            Class::Pointer => self.pointer_at(bits).into(),
        }
    }

    /// Little-endian.
    pub(crate) fn assemble(&self, parts: impl Iterator<Item = Term>) -> Term {
        parts
            .reduce(|low, high| self.terms.concat(high, low))
            .expect("an access has at least one byte")
    }

    pub(crate) fn read(
        &self,
        object: ObjectId,
        contents: &Contents,
        offset: i64,
        shape: Shape,
    ) -> Value {
        if let Some(cell) = contents.cells.get(offset).filter(|cell| cell.size == shape.size) {
            let as_stored = self.shape_of(cell.size, &cell.value) == shape;
            return if as_stored {
                cell.value.clone()
            } else {
                self.read_as(self.bits_of(cell.size, &cell.value), shape.class)
            };
        }
        let end = offset.saturating_add(shape.size.into());
        if contents.overlapping(offset, end).next().is_none() {
            return self.read_background(object, contents.background, self.offset(offset), shape);
        }
        let byte = |at: i64| match contents.overlapping(at, at + 1).next() {
            Some((start, cell)) => {
                self.terms.extract(self.bits_of(cell.size, &cell.value), 8 * (at - start) as u32, 8)
            }
            None => self
                .read_background(object, contents.background, self.offset(at), Shape::BYTE)
                .term(),
        };
        self.read_as(self.assemble((offset..end).map(byte)), shape.class)
    }

    pub(crate) fn write(
        &self,
        object: ObjectId,
        contents: &mut Contents,
        offset: i64,
        size: u8,
        value: Value,
    ) {
        let cell = Cell { size, value: self.record(Written::Cell { object, offset, size }, value) };
        if contents.cells.get(offset).is_none_or(|old| old.size != size) {
            self.clear(contents, offset, offset.saturating_add(size.into()));
        }
        contents.cells.insert(offset, cell);
    }

    /// Removes the cells in `start..end`, and keeps as bytes what of them sticks out.
    pub(crate) fn clear(&self, contents: &mut Contents, start: i64, end: i64) {
        let hit: Vec<(i64, Cell)> =
            contents.overlapping(start, end).map(|(offset, cell)| (offset, cell.clone())).collect();
        for (offset, cell) in hit {
            contents.cells.remove(offset);
            for at in (offset..offset.saturating_add(cell.size.into()))
                .filter(|at| !(start..end).contains(at))
            {
                let byte = self.terms.extract(
                    self.bits_of(cell.size, &cell.value),
                    8 * (at - offset) as u32,
                    8,
                );
                contents.cells.insert(at, Cell { size: 1, value: byte.into() });
            }
        }
    }

    pub(crate) fn join_contents(
        &self,
        object: ObjectId,
        condition: Term,
        first: &Contents,
        second: &Contents,
    ) -> Contents {
        let terms = &*self.terms;
        let mut joined = Contents {
            live: terms.ite(condition, first.live, second.live),
            allocated: terms.ite(condition, first.allocated, second.allocated),
            cells: first.cells.clone(),
            unset: self.join_unset(object, condition, &first.unset, &second.unset),
            background: first.background.join(terms, condition, second.background),
        };
        let unshared = first.cells.without(&second.cells).chain(second.cells.without(&first.cells));
        let mut differing: Vec<(i64, Shape)> = unshared
            .map(|(offset, cell)| (offset, self.shape_of(cell.size, &cell.value)))
            .collect();
        differing.iter().for_each(|&(offset, _)| joined.cells.remove(offset));
        // Where the two sides cut the bytes differently, the cell that has most to lose stays whole.
        differing.sort_by_key(|&(offset, shape)| (Reverse((shape.class, shape.size)), offset));
        differing.dedup();
        for (offset, shape) in differing {
            let end = offset.saturating_add(shape.size.into());
            let is_free = |start, end| joined.overlapping(start, end).next().is_none();
            let pieces: Vec<(i64, Shape)> = match is_free(offset, end) {
                true => vec![(offset, shape)],
                false => (offset..end)
                    .filter(|&at| is_free(at, at + 1))
                    .map(|at| (at, Shape::BYTE))
                    .collect(),
            };
            for (offset, shape) in pieces {
                let [ours, theirs] =
                    [first, second].map(|side| self.read(object, side, offset, shape));
                self.write(
                    object,
                    &mut joined,
                    offset,
                    shape.size,
                    self.choose(condition, &ours, &theirs),
                );
            }
        }
        joined
    }

    /// Moves every cell into the background.
    pub(crate) fn flush(&self, object: ObjectId, contents: &mut Contents) {
        for (offset, cell) in std::mem::take(&mut contents.cells).range(i64::MIN..i64::MAX) {
            self.write_background(
                object,
                &mut contents.background,
                self.offset(offset),
                cell.size,
                &cell.value,
            );
        }
    }

    /// The background keeps unbounded integers apart from bytes, so it is a gap if an access may
    /// meet one of the other kind.
    pub(crate) fn note_access(&self, object: ObjectId, offset: Term, shape: Shape) {
        let (access, object) =
            ((self.repeating_stride(object, offset), shape), self.object(object));
        let mut accesses = object.accesses.borrow_mut();
        if !accesses.contains(&access) {
            accesses.push(access);
        }
        let clashes = |&other: &(Stride, Shape)| {
            [shape.class, other.1.class].contains(&Class::Ideal)
                && distances(access, other).any(|distance| distance != 0 || shape != other.1)
        };
        self.raise(Gap::IdealBytes, accesses.iter().any(clashes).into());
    }

    /// The places of an offset, and the same ones in every other element of its object.
    pub(super) fn repeating_stride(&self, object: ObjectId, offset: Term) -> Stride {
        let (types, exact) = (&self.program.types, self.stride(offset));
        let element = self.object(object).ty.and_then(|ty| types.size(types.innermost(ty)));
        let period = element.filter(|&size| size > 1).unwrap_or(8);
        Stride::new(exact.step.gcd(&period.into()), exact.phase)
    }
}

/// How far ahead of one access another may start, if they are to share a byte.
pub(super) fn distances(own: (Stride, Shape), other: (Stride, Shape)) -> impl Iterator<Item = i64> {
    own.0.overlaps(own.1.size.into(), (other.0, other.1.size.into()))
}
