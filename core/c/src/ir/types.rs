//! C types and their layout under a data model. Qualifiers are not kept.

use super::{IntType, RecordId, Scalar, TypeId, VarId};
use rustc_hash::FxHashMap;
use std::{ops::Index, rc::Rc};
use stepcheck_protocol::DataModel;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Int(IntKind),
    Float,
    Double,
    /// Has its own size, but the precision of `double`.
    LongDouble,
    Pointer(TypeId),
    Array(TypeId, Length),
    Record(RecordId),
    Function(Rc<Signature>),
}

/// In order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::VariantArray)]
pub enum IntKind {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u64),
    /// Held by a plain variable of some integer type.
    Variable(VarId),
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub returns: TypeId,
    /// `None` for the old `f()`, which says nothing of them.
    pub params: Option<Vec<TypeId>>,
    pub variadic: bool,
}

/// A struct or union.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub tag: Option<Rc<str>>,
    pub is_union: bool,
    pub is_complete: bool,
    pub fields: Vec<Field>,
    pub size: u64,
    pub align: u64,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// `None` for an anonymous struct or union.
    pub name: Option<Rc<str>>,
    pub ty: TypeId,
    pub offset: u64,
    pub bits: Option<Bits>,
}

/// Where a bit-field lies in the integer of its type at its offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    pub shift: u8,
    pub width: u8,
}

/// Types are interned, so equal ids mean equal types.
#[derive(Clone, Debug)]
pub struct Types {
    pub model: DataModel,
    pub records: Vec<Record>,
    table: Vec<Type>,
    /// How far each type nests, which bounds all recursion over it.
    depths: Vec<usize>,
    ids: FxHashMap<Type, TypeId>,
}

impl TypeId {
    pub const CHAR: Self = Self::of(IntKind::Char);
    pub const INT: Self = Self::of(IntKind::Int);
    pub const LONG: Self = Self::of(IntKind::Long);
    pub const SIZE: Self = Self::of(IntKind::UnsignedLong);
    pub const VOID: Self = Self(12);
    pub const FLOAT: Self = Self(13);
    pub const DOUBLE: Self = Self(14);
    pub const LONG_DOUBLE: Self = Self(15);
    pub const VOID_POINTER: Self = Self(16);
    pub const CHAR_POINTER: Self = Self(17);

    pub const fn of(kind: IntKind) -> Self {
        Self(kind as u32)
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.table[id.index()]
    }
}

impl Index<RecordId> for Types {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self.records[id.index()]
    }
}

impl Default for Types {
    fn default() -> Self {
        Self::new(DataModel::default())
    }
}

impl Types {
    pub fn new(model: DataModel) -> Self {
        let ints = <IntKind as strum::VariantArray>::VARIANTS.iter().map(|&kind| Type::Int(kind));
        let others = [Type::Void, Type::Float, Type::Double, Type::LongDouble];
        let pointers = [TypeId::VOID, TypeId::CHAR].map(Type::Pointer);
        let table: Vec<_> = ints.chain(others).chain(pointers).collect();
        let ids = table.iter().cloned().zip((0..).map(TypeId)).collect();
        Self { model, records: Vec::new(), depths: vec![0; table.len()], table, ids }
    }

    pub fn intern(&mut self, ty: Type) -> TypeId {
        *self.ids.entry(ty).or_insert_with_key(|ty| {
            self.depths.push(match ty {
                Type::Pointer(inner) | Type::Array(inner, _) => 1 + self.depths[inner.index()],
                Type::Function(signature) => 1 + self.depths[signature.returns.index()],
                _ => 0,
            });
            self.table.push(ty.clone());
            TypeId::new(self.table.len() - 1)
        })
    }

    pub(crate) fn complete(&mut self, id: RecordId, record: Record) {
        let ty = self.intern(Type::Record(id));
        let held = record.fields.iter().filter(|field| self.scalar(field.ty).is_none());
        self.depths[ty.index()] = 1 + held.map(|field| self.depth(field.ty)).max().unwrap_or(0);
        self.records[id.index()] = record;
    }

    pub(crate) fn depth(&self, ty: TypeId) -> usize {
        self.depths[ty.index()]
    }

    pub fn int_type(&self, kind: IntKind) -> IntType {
        use IntKind::*;
        let [short, int, long] = match self.model {
            DataModel::Lp64 => [16, 32, 64],
            DataModel::Ilp32 => [16, 32, 32],
            DataModel::Toy8 => [8, 8, 16],
        };
        let bits = match kind {
            Bool | Char | SignedChar | UnsignedChar => 8,
            Short | UnsignedShort => short,
            Int | Unsigned => int,
            Long | UnsignedLong => long,
            LongLong | UnsignedLongLong => 64,
        };
        let ideal = matches!(kind, Int | Long | LongLong);
        IntType { bits, signed: ideal || matches!(kind, Char | SignedChar | Short), ideal }
    }

    pub fn pointer_size(&self) -> u64 {
        if self.model == DataModel::Lp64 { 8 } else { 4 }
    }

    /// The most bytes that `malloc` can give.
    pub fn largest_block(&self) -> u64 {
        (self.int_type(IntKind::Long).max() as u64).min(1 << 47)
    }

    /// The bytes that a load or store of this type touches.
    pub fn scalar_size(&self, scalar: Scalar) -> u64 {
        match scalar {
            Scalar::Bool => 1,
            Scalar::Int(int) => u64::from(int.bits / 8),
            Scalar::F32 => 4,
            Scalar::F64 => 8,
            Scalar::Pointer => self.pointer_size(),
        }
    }

    pub fn scalar(&self, ty: TypeId) -> Option<Scalar> {
        match self[ty] {
            Type::Int(kind) => Some(Scalar::Int(self.int_type(kind))),
            Type::Float => Some(Scalar::F32),
            Type::Double | Type::LongDouble => Some(Scalar::F64),
            Type::Pointer(_) => Some(Scalar::Pointer),
            _ => None,
        }
    }

    /// `None` if the type is incomplete or of variable length.
    pub fn size(&self, ty: TypeId) -> Option<u64> {
        match self[ty] {
            Type::Void | Type::Function(_) => Some(1),
            Type::LongDouble => Some(if self.model == DataModel::Lp64 { 16 } else { 12 }),
            Type::Array(element, Length::Fixed(length)) => self.size(element)?.checked_mul(length),
            Type::Array(..) => None,
            Type::Record(record) => self[record].is_complete.then_some(self[record].size),
            _ => self.scalar(ty).map(|scalar| self.scalar_size(scalar)),
        }
    }

    pub fn align(&self, ty: TypeId) -> u64 {
        match self[ty] {
            Type::Array(element, _) => self.align(element),
            Type::Record(record) => self[record].align.max(1),
            _ if self.model == DataModel::Lp64 => self.size(ty).unwrap_or(1),
            _ => self.size(ty).unwrap_or(1).min(4),
        }
    }

    /// What a pointer points to, or an array holds.
    pub fn element(&self, ty: TypeId) -> Option<TypeId> {
        match self[ty] {
            Type::Pointer(element) | Type::Array(element, _) => Some(element),
            _ => None,
        }
    }

    /// What is left of a type once all its array dimensions are taken off.
    pub fn innermost(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Array(element, _) => self.innermost(element),
            _ => ty,
        }
    }

    /// The type as C writes it around `name`, which may be empty.
    pub fn declaration(&self, ty: TypeId, name: &str) -> String {
        const INTS: [&str; 12] = [
            "_Bool",
            "char",
            "signed char",
            "unsigned char",
            "short",
            "unsigned short",
            "int",
            "unsigned",
            "long",
            "unsigned long",
            "long long",
            "unsigned long long",
        ];
        let tight = || if name.starts_with('*') { format!("({name})") } else { name.to_owned() };
        let base = match &self[ty] {
            Type::Void => "void",
            Type::Int(kind) => INTS[*kind as usize],
            Type::Float => "float",
            Type::Double => "double",
            Type::LongDouble => "long double",
            Type::Record(record) => {
                let Record { tag, is_union, .. } = &self[*record];
                let keyword = if *is_union { "union" } else { "struct" };
                &format!("{keyword} {}", tag.as_deref().unwrap_or("{...}"))
            }
            Type::Pointer(target) => return self.declaration(*target, &format!("*{name}")),
            Type::Array(element, Length::Fixed(length)) => {
                return self.declaration(*element, &format!("{}[{length}]", tight()));
            }
            Type::Array(element, _) => return self.declaration(*element, &(tight() + "[]")),
            Type::Function(signature) => {
                return self.declaration(signature.returns, &(tight() + "()"));
            }
        };
        let gap = if name.is_empty() || name.starts_with('[') { "" } else { " " };
        format!("{base}{gap}{name}")
    }

    /// The plainest type that is held as this scalar.
    pub fn named(&self, scalar: Scalar) -> TypeId {
        use IntKind::*;
        let ints = [Int, Unsigned, Char, UnsignedChar, Short, UnsignedShort, Long, UnsignedLong];
        let others = [TypeId::FLOAT, TypeId::DOUBLE, TypeId::VOID_POINTER];
        let all = ints.into_iter().chain([LongLong, UnsignedLongLong]).map(TypeId::of);
        all.chain(others).find(|&ty| self.scalar(ty) == Some(scalar)).unwrap_or(TypeId::INT)
    }

    /// What C calls a place in an object, such as `a[2].next`, and the type of what is there. Off
    /// the start of a scalar it is like `a@3`. `is_row` is given the size of `ty`, and says whether
    /// the object is a block of several.
    pub fn cell_name(
        &self,
        name: &str,
        ty: Option<TypeId>,
        offset: i64,
        is_row: impl Fn(u64) -> bool,
    ) -> (String, Option<TypeId>) {
        let mut path = name.to_owned();
        let cell = ty.zip(u64::try_from(offset).ok()).and_then(|(ty, mut offset)| {
            if let Some(size) = self.size(ty).filter(|&size| is_row(size)) {
                path += &format!("[{}]", offset.checked_div(size)?);
                offset %= size;
            }
            self.descend(ty, offset, &mut path)
        });
        (if cell.is_some() { path } else { format!("{name}@{offset}") }, cell)
    }

    /// Follows `offset` down to the scalar that starts there, and writes the way on `path`.
    pub fn descend(&self, mut ty: TypeId, mut offset: u64, path: &mut String) -> Option<TypeId> {
        loop {
            (ty, offset) = match self[ty] {
                Type::Array(element, _) => {
                    let size = self.size(element)?;
                    *path += &format!("[{}]", offset.checked_div(size)?);
                    (element, offset % size)
                }
                Type::Record(record) => {
                    let field = self[record].fields.iter().rfind(|field| field.offset <= offset)?;
                    path.extend(field.name.iter().flat_map(|name| [".", name]));
                    (field.ty, offset - field.offset)
                }
                _ => return (offset == 0).then_some(ty),
            };
        }
    }
}
