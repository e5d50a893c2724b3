//! Places and values as C would write them, and arrays as rows.

use crate::limits;
use std::collections::BTreeSet;
use stepcheck_c::interp::{Location, Machine, Value};
use stepcheck_c::ir::{Program, Scalar, Type, TypeId};
use stepcheck_protocol::bugs::ArrayRow;

/// The element at which a run fails: `index` elements of `size` bytes on from `start`.
#[derive(Clone, Copy)]
pub struct Access {
    pub start: Location,
    pub size: i64,
    pub index: i64,
}

pub struct Writer<'a> {
    pub program: &'a Program,
    /// The objects that are no variables, with their numbers in the order of first mention.
    pub blocks: rustc_hash::FxHashMap<u32, usize>,
}

impl Writer<'_> {
    pub fn block_name(&mut self, object: u32) -> String {
        let next = self.blocks.len() + 1;
        format!("heap{}", self.blocks.entry(object).or_insert(next))
    }

    pub fn cell_name(&mut self, machine: &Machine, location: Location) -> Option<String> {
        machine.cell_name(self.program, location, || self.block_name(location.0))
    }

    /// The name of an object that the user knows of, and the type of its scalars or structs.
    pub fn object(&mut self, machine: &Machine, object: u32) -> Option<(String, TypeId)> {
        let (program, (_, ty, var)) = (self.program, machine.describe(self.program, object)?);
        let name = match var.map(|var| &program[var]) {
            Some(var) if var.is_temporary || var.span.start == var.span.end => return None,
            Some(var) => var.name.to_string(),
            None => self.block_name(object),
        };
        Some((name, program.types.innermost(ty)))
    }

    pub fn value(&mut self, machine: &Machine, value: Value, ty: Scalar, is_char: bool) -> String {
        match value {
            Value::Int(integer) => match u8::try_from(&integer) {
                Ok(0) if is_char => r"'\0'".into(),
                Ok(byte @ (b'\t' | b'\n' | b' '..=b'~')) if is_char => {
                    format!("{:?}", char::from(byte))
                }
                _ => integer.to_string(),
            },
            Value::Float(float) if ty == Scalar::F32 => format!("{:?}", float as f32),
            Value::Float(float) => format!("{float:?}"),
            Value::Pointer { object: 0, offset: 0 } => "NULL".into(),
            Value::Pointer { object, offset } => match self.cell_name(machine, (object, offset)) {
                Some(literal) if literal.starts_with('"') => {
                    literal.strip_suffix("[0]").map_or_else(|| format!("&{literal}"), Into::into)
                }
                Some(cell) => {
                    let whole = cell.split(['[', '.', '@']).next().filter(|_| offset == 0);
                    format!("&{}", whole.unwrap_or(&cell))
                }
                // The block has been freed.
                None if self.blocks.contains_key(&object) => {
                    format!("&{}", self.block_name(object))
                }
                None => "?".into(),
            },
        }
    }

    /// What a place of some type holds, as an initialiser: `7`, `"text"` or `{1, 2, …}`.
    pub fn contents(
        &mut self,
        machine: &Machine,
        (object, offset): Location,
        ty: TypeId,
    ) -> String {
        let types = &self.program.types;
        let parts: Vec<(u64, TypeId)> = match types[ty] {
            Type::Record(id) => {
                let fields = types[id].fields.iter().filter(|field| field.bits.is_none());
                fields.map(|field| (field.offset, field.ty)).collect()
            }
            Type::Array(element, _) => {
                let bytes = types.size(ty).unwrap_or(0);
                return self.elements(machine, (object, offset), element, bytes);
            }
            _ => {
                let held = |scalar| Some((machine.value_at((object, offset), scalar)?, scalar));
                let Some((value, scalar)) = types.scalar(ty).and_then(held) else {
                    return "?".into();
                };
                return self.value(machine, value, scalar, ty == TypeId::CHAR);
            }
        };
        self.braced(machine, (object, offset), parts.into_iter())
    }

    /// As [`Self::contents`], for so many bytes of an array.
    pub fn elements(
        &mut self,
        machine: &Machine,
        start: Location,
        element: TypeId,
        bytes: u64,
    ) -> String {
        let types = &self.program.types;
        let size = types.size(element).unwrap_or(1).max(1);
        let Some(ty) = types.scalar(element).filter(|_| element == TypeId::CHAR) else {
            return self.braced(machine, start, (0..bytes / size).map(|at| (at * size, element)));
        };
        let byte = |at| match machine.value_at((start.0, start.1 + at as i64), ty)? {
            Value::Int(byte) => {
                i16::try_from(byte).ok().map(|byte| byte as u8).filter(|&byte| byte != 0)
            }
            _ => None,
        };
        let text: Vec<u8> = (0..bytes).map_while(byte).take(limits::TEXT_SHOWN + 1).collect();
        let shown = self.program.encoding.decode(&text[..text.len().min(limits::TEXT_SHOWN)]);
        format!("{shown:?}{}", if text.len() > limits::TEXT_SHOWN { "…" } else { "" })
    }

    fn braced(
        &mut self,
        machine: &Machine,
        (object, offset): Location,
        mut parts: impl Iterator<Item = (u64, TypeId)>,
    ) -> String {
        let first = parts.by_ref().take(limits::PARTS_SHOWN);
        let mut shown: Vec<_> = first
            .map(|(at, ty)| self.contents(machine, (object, offset + at as i64), ty))
            .collect();
        shown.extend(parts.next().map(|_| "…".into()));
        format!("{{{}}}", shown.join(", "))
    }

    /// An object as one row, or a matrix as some of its rows. Anything else has none.
    pub fn rows(
        &mut self,
        machine: &Machine,
        object: u32,
        access: Option<Access>,
    ) -> Vec<ArrayRow> {
        let (types, access) =
            (&self.program.types, access.filter(|access| access.start.0 == object));
        let Some(((name, _), (bytes, ty, var))) =
            self.object(machine, object).zip(machine.describe(self.program, object))
        else {
            return Vec::new();
        };
        let of_array =
            |ty| if let Type::Array(element, _) = types[ty] { Some(element) } else { None };
        let element = if var.is_some() { of_array(ty) } else { Some(ty) };
        let sized = element.and_then(|ty| Some((ty, types.size(ty).filter(|&size| size > 0)?)));
        let Some((element, size)) = sized.filter(|&(_, size)| var.is_some() || bytes > size) else {
            return Vec::new();
        };
        let Some(inner) = of_array(element).filter(|&inner| inner != TypeId::CHAR) else {
            return vec![self.row(machine, name, (object, 0), (element, bytes), access)];
        };
        let focus = access.map(|access| access.start.1.div_euclid(size as i64));
        let row = |at: i64| {
            let access = access.filter(|_| Some(at) == focus);
            self.row(
                machine,
                format!("{name}[{at}]"),
                (object, at * size as i64),
                (inner, size),
                access,
            )
        };
        some_of((bytes / size) as i64, focus, limits::ROWS_SHOWN).into_iter().map(row).collect()
    }

    fn row(
        &mut self,
        machine: &Machine,
        name: String,
        (object, offset): Location,
        (element, bytes): (TypeId, u64),
        access: Option<Access>,
    ) -> ArrayRow {
        let size = self.program.types.size(element).unwrap_or(1).max(1) as i64;
        let failing = access.filter(|access| access.size <= size).map(
            |Access { start, size: step, index }| {
                let first = (start.1 - offset).div_euclid(size);
                if step == size { first.saturating_add(index) } else { first }
            },
        );
        let length = bytes / size as u64;
        // A negative length has become a huge one.
        let place = |at: i64| (object, offset.wrapping_add(at.wrapping_mul(size)));
        let cell = |at: i64| (at, self.contents(machine, place(at), element));
        let cells =
            some_of(length as i64, failing, limits::CELLS_SHOWN).into_iter().map(cell).collect();
        ArrayRow { name, length, cells, failing }
    }
}

/// Every index of a short array. Of a long one the first, the last, and those around the focus.
fn some_of(length: i64, focus: Option<i64>, most: i64) -> BTreeSet<i64> {
    let ends = if length <= most { length } else { most / 4 };
    let near = focus.into_iter().flat_map(|at| at.saturating_sub(1)..=at.saturating_add(1));
    let all = (0..ends).chain(length - ends..length).chain(near);
    all.filter(|at| (0..length).contains(at)).collect()
}
