//! Variables and objects as cells, rows and records.

use super::super::memory::Mark;
use super::*;
use crate::ir::{Bits, IntKind, Length, Type};
use std::collections::BTreeSet;
use stepcheck_protocol::run::{Address, Cell, Content};

/// An array up to this long is shown whole.
const WHOLE_ARRAY: u64 = 32;
const MOST_CELLS: usize = 400;

impl Inspector<'_> {
    pub(super) fn register_cell(&self, var: VarId, depth: usize) -> Cell {
        let Var { ref name, ty, owner, .. } = self.program[var];
        let read = |machine: &Machine| {
            let frame = *machine.frames.get(depth)?;
            let held = machine.held(frame, var)?;
            let flag = machine
                .code
                .set_flags
                .get(&var)
                .map(|&flag| machine.registers[frame.base + flag as usize]);
            // A witness's choice for an uninitialised variable is what the run depends on.
            Some(held).filter(|_| flag != Some(0) || held != 0)
        };
        let now = read(self.now);
        let is_changed =
            now != read(self.before) && (owner.is_some() || self.before.statements > 0);
        Cell { path: name.to_string(), address: None, content: self.content(now, ty), is_changed }
    }

    pub(super) fn object_shape(&self, object: &Object, name: &str) -> Shape {
        self.room.set(MOST_CELLS);
        let start = u64::from(object.id) << 32;
        match self.layout(object) {
            (element, Some(length)) => self.row(start, element, length, name),
            (ty, None) => self.shape(start, ty, None, name),
        }
    }

    fn shape(&self, pointer: u64, ty: TypeId, bits: Option<Bits>, path: &str) -> Shape {
        let types = &self.program.types;
        self.room.set(self.room.get().saturating_sub(1));
        match types[ty] {
            Type::Array(element, Length::Fixed(length)) => self.row(pointer, element, length, path),
            Type::Array(element, _) => self.row(pointer, element, 0, path),
            Type::Record(record) => {
                let fields =
                    types[record].fields.iter().take_while(|_| self.room.get() > 0).map(|field| {
                        let name = field.name.as_deref().unwrap_or_default();
                        let path =
                            if name.is_empty() { path.into() } else { format!("{path}.{name}") };
                        (
                            name.into(),
                            self.shape(
                                pointer::displace(pointer, field.offset as i64),
                                field.ty,
                                field.bits,
                                &path,
                            ),
                        )
                    });
                Shape::Record(fields.collect())
            }
            _ => {
                let scalar = types.scalar(ty).unwrap_or(Scalar::Bool);
                let [before, now] =
                    [self.before, self.now].map(|machine| read(machine, pointer, scalar, bits));
                let (object, offset) = pointer::split(pointer);
                let address = Some(Address { object, offset });
                Shape::Cell(Cell {
                    path: path.into(),
                    address,
                    content: self.content(now, ty),
                    is_changed: before != now,
                })
            }
        }
    }

    /// Of a long array, the start, and around whatever has changed or may be meant by a variable.
    fn row(&self, pointer: u64, element: TypeId, length: u64, path: &str) -> Shape {
        let size = self.program.types.size(element).unwrap_or(1).max(1);
        let is_flat = self.program.types.scalar(element).is_some();
        let mut shown: BTreeSet<u64> = (0..if length <= WHOLE_ARRAY {
            length
        } else if is_flat {
            12
        } else {
            6
        })
            .collect();
        let pointed = self.pointers.iter().map(|target| target.wrapping_sub(pointer) / size);
        let of_interest = self
            .first_change(pointer, size * length)
            .map(|offset| offset / size)
            .into_iter()
            .chain(pointed);
        for index in
            of_interest.chain(self.indices.iter().copied()).filter(|&index| index < length).take(4)
        {
            shown.extend(index.saturating_sub(1)..length.min(index + 2));
        }
        let elements = shown.into_iter().take_while(|_| self.room.get() > 0).map(|index| {
            (
                index,
                self.shape(
                    pointer::displace(pointer, (index * size) as i64),
                    element,
                    None,
                    &format!("{path}[{index}]"),
                ),
            )
        });
        Shape::Array { length, elements: elements.collect() }
    }

    fn first_change(&self, pointer: u64, size: u64) -> Option<u64> {
        let [before, now] = [self.before, self.now]
            .map(|machine| machine.memory.object(pointer)?.bytes.get(pointer as u32 as usize..));
        (0..size)
            .zip(before?.iter().zip(now?))
            .find(|(_, (old, new))| old != new)
            .map(|(offset, _)| offset)
    }

    fn content(&self, register: Option<u64>, ty: TypeId) -> Content {
        let (Some(register), Some(scalar)) = (register, self.program.types.scalar(ty)) else {
            return Content::Uninitialised;
        };
        let (object, offset) = pointer::split(register);
        Content::Text(match self.program.types[ty] {
            Type::Int(IntKind::Char) if matches!(register, 0 | 9 | 10 | 13 | 32..127) => {
                format!("{:?}", char::from(register as u8))
            }
            Type::Pointer(target) if object != 0 => match self.now.memory.object(register) {
                Some(found @ &Object { owner: Owner::Variable(var), .. })
                    if self.program.is_literal(var) =>
                {
                    match offset {
                        0 => self.name_of(found),
                        _ => format!("{} + {offset}", self.name_of(found)),
                    }
                }
                Some(found @ Object { owner: Owner::Function(_), .. }) => self.name_of(found),
                Some(found) => {
                    return Content::Pointer(
                        Address { object, offset },
                        self.path_to(found, offset, target),
                    );
                }
                None => return Content::Dangling,
            },
            _ => self.scalar_text(register, scalar),
        })
    }

    pub(super) fn scalar_text(&self, register: u64, ty: Scalar) -> String {
        match self.now.decode(register, ty) {
            Value::Int(value) => value.to_string(),
            Value::Float(value) if ty == Scalar::F32 => format!("{:?}", value as f32),
            Value::Float(value) => format!("{value:?}"),
            Value::Pointer { .. } if register == 0 => "NULL".into(),
            Value::Pointer { offset, .. } => match self.now.memory.object(register) {
                Some(object) => format!("&{}", self.path_to(object, offset, TypeId::VOID)),
                None => format!("{register:#x}"),
            },
        }
    }

    /// Names the part of an object at an offset, going down until it is of type `target`.
    fn path_to(&self, object: &Object, mut offset: i64, target: TypeId) -> String {
        let types = &self.program.types;
        let (mut path, (mut ty, count)) = (self.name_of(object), self.layout(object));
        let mut is_row = count.is_some();
        loop {
            match types[ty] {
                _ if is_row => {
                    let size = types.size(ty).unwrap_or(1).max(1) as i64;
                    path += &format!("[{}]", offset.div_euclid(size));
                    (offset, is_row) = (offset.rem_euclid(size), false);
                }
                _ if offset == 0 && (ty == target || target == TypeId::VOID) => return path,
                Type::Array(element, _) => (ty, is_row) = (element, true),
                Type::Record(record)
                    if let Some(field) = types[record]
                        .fields
                        .iter()
                        .rfind(|field| field.offset as i64 <= offset) =>
                {
                    path.extend(field.name.iter().map(|name| format!(".{name}")));
                    (ty, offset) = (field.ty, offset - field.offset as i64);
                }
                _ => return path,
            }
        }
    }
}

/// `None` if the cell is uninitialised, or was not there.
fn read(machine: &Machine, pointer: u64, ty: Scalar, bits: Option<Bits>) -> Option<u64> {
    let object = machine.memory.object(pointer)?;
    let is_set = object
        .marks
        .get(pointer as u32 as usize)
        .map_or(object.is_zeroed, |&mark| mark != Mark::Unset);
    let register = machine.peek(pointer, ty).filter(|_| is_set)?;
    let signed = ty.int().is_some_and(|int| int.signed);
    Some(
        bits.map_or(register, |bits| {
            wrapping::wrap(register >> bits.shift, 64 - bits.width, signed)
        }),
    )
}
