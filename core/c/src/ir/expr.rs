//! Typed expressions without side effects.

use super::{ExprId, FunctionId, VarId};
use stepcheck_protocol::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Scalar,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// The type of a condition. It is never stored: `_Bool` is an 8-bit integer that holds 0 or 1.
    Bool,
    Int(IntType),
    F32,
    /// `double`, and `long double` too.
    F64,
    /// An object and a byte offset. Null, and any other plain number, points into no object.
    Pointer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    /// 8, 16, 32 or 64.
    pub bits: u8,
    pub signed: bool,
    /// `int`, `long` or `long long`, which are unbounded under the `ideal` model.
    pub ideal: bool,
}

impl IntType {
    pub fn min(self) -> i128 {
        if self.signed { -(1 << (self.bits - 1)) } else { 0 }
    }

    pub fn max(self) -> i128 {
        (1 << (self.bits - u8::from(self.signed))) - 1
    }

    /// The value of this type that has the same low bits.
    pub fn wrap(self, value: i128) -> i128 {
        (value.wrapping_sub(self.min()) & ((1 << self.bits) - 1)) + self.min()
    }
}

impl Scalar {
    pub fn int(self) -> Option<IntType> {
        match self {
            Self::Int(int) => Some(int),
            _ => None,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExprKind {
    /// A constant within the range of its type: an integer, a `Bool` (0 or 1), or a `Pointer`
    /// into no object (0 is null).
    Int(i128),
    /// Exact in its type.
    Float(f64),
    /// A plain variable.
    Var(VarId),
    /// The start of a variable's object.
    AddressOf(VarId),
    Function(FunctionId),
    /// Reads a value of this expression's type. An earlier check has made sure that it can.
    Load(ExprId),
    Unary(UnaryOp, ExprId),
    /// Both operands have the type of the result, but for a shift's count.
    Binary(BinaryOp, ExprId, ExprId),
    /// Compares two integers, floats or pointers of one type.
    Compare(CompareOp, ExprId, ExprId),
    /// `condition ? a : b`, where both arms are harmless to evaluate.
    Select(ExprId, ExprId, ExprId),
    /// Converts to this expression's type, which is never `Bool`. Integers wrap (an ideal one
    /// keeps its value) and floats truncate. Pointers convert to and from integers only.
    Convert(ExprId),
    /// `pointer + index * stride` bytes. The index is an integer of any type, taken by value.
    Offset {
        pointer: ExprId,
        index: ExprId,
        stride: i64,
    },
    /// The bytes from the second pointer up to the first, as a signed integer.
    Distance(ExprId, ExprId),
    /// A function of `<math.h>`, on operands of this expression's type.
    Math(MathFn, ExprId, Option<ExprId>),
    /// Whether the exact result of the operand, a signed `+ - * / % <<` or negation, fits its
    /// type (for `%`: whether the quotient does). Always true of ideal integers.
    Fits(ExprId),
    /// Whether `size` bytes at `pointer` lie in a live object, and may be written if `write`.
    /// True if `size` is zero.
    Valid {
        pointer: ExprId,
        size: ExprId,
        write: bool,
    },
    /// Whether an array of `length` bytes holds a zero byte, at `from` or after it.
    Terminated {
        array: ExprId,
        from: ExprId,
        length: u32,
    },
    /// Whether the byte at `pointer` has been given a value; if `is_text`, every byte up to a
    /// terminator. True outside any object.
    IsSet {
        pointer: ExprId,
        is_text: bool,
    },
    /// Whether the stack has room for the calls in progress and this many bytes more.
    FitsStack(ExprId),
    /// Whether a pointer is null or the start of a live heap block.
    Freeable(ExprId),
    /// The size in bytes of the object that a pointer points into; 0 if there is none.
    ObjectSize(ExprId),
    /// The offset in bytes of a pointer within its object.
    ObjectOffset(ExprId),
    SameObject(ExprId, ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Neg,
    /// Bitwise on an integer, logical on a `Bool`.
    Not,
}

/// Signedness comes from the type. `And` and `Or` are bitwise on integers, logical on `Bool`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    And,
    Or,
    Xor,
}

impl BinaryOp {
    /// The result before it wraps to its type. `None` for a zero divisor or a shift out of range.
    pub fn on_integers(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => Some(left + right),
            Self::Sub => Some(left - right),
            Self::Mul => Some(left.wrapping_mul(right)),
            Self::Div => left.checked_div(right),
            Self::Rem => left.checked_rem(right),
            Self::Shl => left.checked_shl(right.try_into().ok()?),
            Self::Shr => left.checked_shr(right.try_into().ok()?),
            Self::And => Some(left & right),
            Self::Or => Some(left | right),
            Self::Xor => Some(left ^ right),
        }
    }

    #[inline(always)]
    pub fn on_floats(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Sub => left - right,
            Self::Mul => left * right,
            _ => left / right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl CompareOp {
    /// The opposite test, on anything but floats.
    pub fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Ge,
            Self::Le => Self::Gt,
            Self::Gt => Self::Le,
            Self::Ge => Self::Lt,
        }
    }

    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Eq => left == right,
            Self::Ne => left != right,
            Self::Lt => left < right,
            Self::Le => left <= right,
            Self::Gt => left > right,
            Self::Ge => left >= right,
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::Display, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum MathFn {
    Fabs,
    Floor,
    Ceil,
    Trunc,
    Round,
    Rint,
    Sqrt,
    Cbrt,
    Exp,
    Exp2,
    Expm1,
    Log,
    Log2,
    Log10,
    Log1p,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Erf,
    Tgamma,
    Lgamma,
    // The rest take two operands.
    Pow,
    Fmod,
    Remainder,
    Atan2,
    Hypot,
    Copysign,
}

impl MathFn {
    pub fn takes_two(self) -> bool {
        self as u8 >= Self::Pow as u8
    }

    /// Whether every C library gives just this result; otherwise its last bits may differ.
    pub fn is_exact(self, result: f64) -> bool {
        use MathFn::*;
        // Such as `pow(2, 10)` or `cos(0)`. glibc's `cbrt(3375)` is not 15.
        let is_short = result.to_bits().trailing_zeros() >= 29 || result.fract() == 0.0;
        match self {
            Fabs | Floor | Ceil | Trunc | Round | Rint | Sqrt | Fmod | Remainder | Copysign => true,
            _ if !result.is_finite() || result == 0.0 => true,
            Cbrt | Tgamma | Lgamma => false,
            _ => is_short && result.abs() < 2f64.powi(53),
        }
    }
}

impl ExprKind {
    /// The pointer through which it reads memory, if it does.
    pub fn address_read(&self) -> Option<ExprId> {
        match *self {
            Self::Load(address)
            | Self::Terminated { array: address, .. }
            | Self::IsSet { pointer: address, .. } => Some(address),
            _ => None,
        }
    }

    pub fn operands(&self) -> impl Iterator<Item = ExprId> + use<> {
        use ExprKind::*;
        let operands = match *self {
            Int(_) | Float(_) | Var(_) | AddressOf(_) | Function(_) => [None; 3],
            Load(only)
            | Unary(_, only)
            | Convert(only)
            | Fits(only)
            | FitsStack(only)
            | IsSet { pointer: only, .. }
            | Freeable(only)
            | ObjectSize(only)
            | ObjectOffset(only) => [Some(only), None, None],
            Binary(_, left, right)
            | Compare(_, left, right)
            | Distance(left, right)
            | SameObject(left, right)
            | Terminated { array: left, from: right, .. }
            | Offset { pointer: left, index: right, .. }
            | Valid { pointer: left, size: right, .. } => [Some(left), Some(right), None],
            Math(_, first, second) => [Some(first), second, None],
            Select(condition, then, otherwise) => [Some(condition), Some(then), Some(otherwise)],
        };
        operands.into_iter().flatten()
    }
}
