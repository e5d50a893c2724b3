//! Where an instruction is about to read or write, and what is there.

use super::memory::Owner;
use super::*;
use crate::ir::{ExprId, ExprKind, TypeId, UnaryOp};

/// An object, and an offset into it in bytes.
pub type Location = (u32, i64);

fn packed((object, offset): Location) -> u64 {
    pointer::displace(u64::from(object) << 32, offset)
}

impl Machine {
    /// Where a pointer expression of the innermost call leads. `None` if that takes more than
    /// integer arithmetic to say.
    pub fn locate(&self, program: &Program, pointer: ExprId) -> Option<Location> {
        match program[pointer].kind {
            ExprKind::AddressOf(var) => self.object_of(var).map(|object| (object, 0)),
            ExprKind::Offset { pointer, index, stride } => {
                let (object, offset) = self.locate(program, pointer)?;
                let bytes = self.integer(program, index)?.checked_mul(stride.into())?;
                Some((object, offset.checked_add(bytes.try_into().ok()?)?))
            }
            _ => match self.fetch(program, pointer)? {
                Value::Pointer { object, offset } => Some((object, offset)),
                _ => None,
            },
        }
    }

    /// As [`Self::locate`], for an index or a size.
    pub fn integer(&self, program: &Program, expr: ExprId) -> Option<i128> {
        let of = |operand| self.integer(program, operand);
        let exact = match program[expr].kind {
            ExprKind::Int(value) => value,
            ExprKind::Convert(operand) => of(operand)?,
            ExprKind::Unary(UnaryOp::Neg, operand) => -of(operand)?,
            ExprKind::Compare(op, left, right) if program[left].ty.int().is_some() => {
                op.holds(of(left)?, of(right)?).into()
            }
            ExprKind::Binary(op, left, right) if !program[expr].ty.is_float() => {
                op.on_integers(of(left)?, of(right)?)?
            }
            _ => match self.fetch(program, expr)? {
                Value::Int(integer) => integer.try_into().ok()?,
                Value::Float(float) => (float as i64).into(),
                Value::Pointer { .. } => return None,
            },
        };
        Some(program[expr].ty.int().map_or(exact, |int| int.wrap(exact)))
    }

    /// The value of a variable, a load or a choice between two.
    fn fetch(&self, program: &Program, expr: ExprId) -> Option<Value> {
        match program[expr].kind {
            ExprKind::Var(var) => self.value(var),
            ExprKind::Load(pointer) => {
                let ty = program[expr].ty;
                Some(self.decode(self.peek(packed(self.locate(program, pointer)?), ty)?, ty))
            }
            ExprKind::Select(condition, then, otherwise) => {
                let holds = self.integer(program, condition)? != 0;
                self.fetch(program, if holds { then } else { otherwise })
            }
            ExprKind::Int(value) => Some(Value::Int(value.into())),
            _ => None,
        }
    }

    /// The object of a variable that has one, static or of the innermost call.
    pub fn object_of(&self, var: VarId) -> Option<u32> {
        Some(pointer::split(self.held(self.frame(), var)?).0)
    }

    /// What is in memory; `None` if it was never set, or is outside any object.
    pub fn value_at(&self, location: Location, ty: Scalar) -> Option<Value> {
        let address = Some(packed(location)).filter(|&address| self.memory.is_set(address))?;
        Some(self.decode(self.peek(address, ty)?, ty))
    }

    /// The size of a live object, its type or that of its elements, and the variable that it is.
    pub fn describe(&self, program: &Program, object: u32) -> Option<(u64, TypeId, Option<VarId>)> {
        let object = self.memory.object(packed((object, 0)))?;
        match object.owner {
            Owner::Variable(var) => Some((object.size, program[var].ty, Some(var))),
            Owner::Heap { element, .. } | Owner::Alloca { element } => {
                Some((object.size, element.unwrap_or(TypeId::CHAR), None))
            }
            Owner::Function(_) => None,
        }
    }
}
