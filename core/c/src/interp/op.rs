//! The register machine's operations. The register written, if any, comes first.

use crate::ir::{BinaryOp, CheckKind, CompareOp, FunctionId, IntType, MathFn, Scalar};

/// A register of the current call.
pub type Reg = u32;
/// An index into the operations.
pub type Label = u32;
/// How many of a register's 64 bits an integer type does not use.
pub type Spare = u8;

/// `pointer + index * stride` bytes.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub pointer: Reg,
    pub index: Reg,
    pub stride: i32,
}

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Nothing,
    /// A statement is about to run.
    Statement,
    Move(Reg, Reg),
    GetStatic(Reg, u32),
    SetStatic(u32, Reg),

    /// On signed integers of 32 bits.
    AddInt(Reg, Reg, Reg),
    SubInt(Reg, Reg, Reg),
    MulInt(Reg, Reg, Reg),
    AddSigned(Reg, Reg, Reg, Spare),
    AddUnsigned(Reg, Reg, Reg, Spare),
    MulUnsigned(Reg, Reg, Reg, Spare),
    /// Any other operation on machine integers or on truth values.
    Integer(Reg, Reg, Reg, BinaryOp, Spare, bool),
    Ideal(Reg, Reg, Reg, BinaryOp),
    /// True for `float`.
    Float(Reg, Reg, Reg, BinaryOp, bool),
    Math(Reg, Reg, Reg, MathFn, bool),
    Compare(Reg, Reg, Reg, CompareOp, Order),
    /// Keeps the first register if the second is true, else takes the third.
    Select(Reg, Reg, Reg),
    Wrap(Reg, Reg, IntType),
    Convert(Reg, Reg, Scalar, Scalar),
    /// An ideal integer as a signed 64-bit number, or the nearest one.
    Saturate(Reg, Reg),
    SignedToDouble(Reg, Reg),
    Offset(Reg, Address),

    /// The plain loads and stores, for when no mark but `Unset` matters. They check their own access.
    LoadInt(Reg, Address),
    LoadChar(Reg, Address),
    LoadWord(Reg, Address),
    StoreInt(Address, Reg),
    StoreChar(Address, Reg),
    StoreWord(Address, Reg),
    Load(Reg, Reg, Scalar),
    Store(Reg, Reg, Scalar),
    Ask(Reg, Reg, Reg, Question),
    /// True for a whole text.
    IsSet(Reg, Address, bool),
    /// Unless the first register is true, makes so many bytes unset.
    UnsetUnless(Reg, Address, u8),
    /// Compares or subtracts pointers where it matters which objects they point into. `None` subtracts.
    Relate(Reg, Reg, Reg, Option<CompareOp>),

    Require(Reg, CheckKind),
    /// That `0 <= index < limit`.
    RequireBelow(Reg, Reg, CheckKind),
    /// A pointer and a size. True for a write.
    RequireValid(Reg, Reg, bool, CheckKind),
    RequireSet(Address),
    RequireFreeable(Reg),
    RequireStack(Reg),
    /// A condition that says that a text keeps within its array.
    RequireWithinArray(Reg),

    Jump(Label),
    /// Goes to the first label if the register is not zero, else to the second.
    Branch(Reg, Label, Label),
    BranchLess(Reg, Reg, Label, Label),
    BranchEqual(Reg, Reg, Label, Label),
    /// The register for the result, the function, and an index into the argument lists.
    Call(Reg, FunctionId, u32),
    CallPointer(Reg, Reg, u32),
    Return(Reg),
    /// The status; none for `abort`.
    Halt(Option<Reg>),
    /// An index into the instructions that are run as they stand.
    Instruction(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Signed,
    Unsigned,
    Float,
    Ideal,
}

/// What can be asked of a pointer, and of a second register.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    Readable,
    Writable,
    Freeable,
    Size,
    Offset,
    SameObject,
    /// The second register is where to start in an array of this length.
    Terminated(u32),
}

impl Op {
    /// The register that a common computation writes.
    pub fn result(&mut self) -> Option<&mut Reg> {
        use Op::*;
        match self {
            GetStatic(to, _)
            | AddSigned(to, ..)
            | AddInt(to, ..)
            | SubInt(to, ..)
            | MulInt(to, ..)
            | SignedToDouble(to, _)
            | AddUnsigned(to, ..)
            | MulUnsigned(to, ..)
            | Integer(to, ..)
            | Float(to, ..)
            | Wrap(to, ..)
            | Offset(to, ..)
            | LoadInt(to, _)
            | LoadChar(to, _)
            | LoadWord(to, _) => Some(to),
            _ => None,
        }
    }

    pub fn relabel(&mut self, place: impl Fn(Label) -> Label) {
        match self {
            Op::Jump(target) => *target = place(*target),
            Op::Branch(_, then, otherwise)
            | Op::BranchLess(_, _, then, otherwise)
            | Op::BranchEqual(_, _, then, otherwise) => {
                (*then, *otherwise) = (place(*then), place(*otherwise));
            }
            _ => {}
        }
    }
}
