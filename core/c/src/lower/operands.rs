//! What an expression is lowered to: a value, a place or a constant.

use crate::ir::{Bits, ExprId, TypeId, VarId};
use stepcheck_protocol::Span;

/// The result of an expression. That of a struct is its address, and that of a comparison is a
/// `Bool` although its C type is `int`.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) expr: ExprId,
    pub(super) ty: TypeId,
}

#[derive(Clone)]
pub struct Lvalue {
    pub location: Location,
    pub ty: TypeId,
    pub span: Span,
}

#[derive(Clone)]
pub enum Location {
    /// A variable of scalar type.
    Var(VarId),
    Memory(Memory),
}

#[derive(Clone)]
pub struct Memory {
    pub address: ExprId,
    pub bits: Option<Bits>,
    /// That each index on the way is within its array.
    pub bounds: Vec<ExprId>,
    /// Reached from a variable through no pointer, so valid if the bounds hold.
    pub is_direct: bool,
    /// Part of a `const` variable, so that even a direct write is checked.
    pub is_const: bool,
    /// The innermost array that `bounds` keep it within, and its bytes.
    pub array: Option<(ExprId, u64)>,
}

pub enum Operand {
    Place(Lvalue),
    Value(Value),
}

impl Lvalue {
    pub fn at(address: ExprId, ty: TypeId, is_direct: bool, span: Span) -> Self {
        Self { location: Location::Memory(Memory::at(address, is_direct)), ty, span }
    }
}

impl Memory {
    pub fn at(address: ExprId, is_direct: bool) -> Self {
        Self { address, bits: None, bounds: Vec::new(), is_direct, is_const: false, array: None }
    }
}

impl Operand {
    pub fn ty(&self) -> TypeId {
        match self {
            Self::Place(place) => place.ty,
            Self::Value(value) => value.ty,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Constant {
    pub number: Number,
    /// Nothing signed wrapped around on the way, and no `const` variable was read.
    pub is_exact: bool,
}

#[derive(Clone, Copy)]
pub enum Number {
    Int(i128),
    Float(f64),
}

/// The variables that hold the layout of a record with a member of variable length, as gcc allows.
/// To everything after lowering, its type is incomplete.
pub struct VariableLayout {
    pub(super) offsets: Vec<VarId>,
    pub(super) size: VarId,
}
