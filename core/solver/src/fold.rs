//! What each operator computes on constants. Rewrite rules and circuits are tested against this.

use crate::{FloatOp, Node, Op, Sort};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Bool(bool),
    /// Zero above the width.
    Bits(u128),
    Int(BigInt),
}

/// An integer's shift count is clamped to this. C's counts are below 128.
const MAX_INTEGER_SHIFT: u32 = 4096;

impl Value {
    pub fn zero(sort: Sort) -> Self {
        match sort {
            Sort::Bool | Sort::Array { .. } => Self::Bool(false),
            Sort::Bits(_) => Self::Bits(0),
            Sort::Int => Self::Int(BigInt::ZERO),
        }
    }

    pub fn is_true(&self) -> bool {
        *self == Self::Bool(true)
    }

    /// The low 128 bits.
    pub fn bits(&self) -> u128 {
        match self {
            Self::Bool(truth) => (*truth).into(),
            Self::Bits(bits) => *bits,
            Self::Int(integer) => (integer & BigInt::from(u128::MAX)).to_u128().unwrap_or_default(),
        }
    }

    /// The number that it stands for; `width` and `signed` say how to read a bit-vector.
    pub fn integer(&self, width: u32, signed: bool) -> BigInt {
        match self {
            Self::Int(integer) => integer.clone(),
            Self::Bits(bits) if signed => to_signed(*bits, width).into(),
            _ => self.bits().into(),
        }
    }
}

/// The low `width` bits, set.
pub fn mask(width: u32) -> u128 {
    u128::MAX.checked_shr(128 - width).unwrap_or(0)
}

pub fn to_signed(bits: u128, width: u32) -> i128 {
    ((bits << (128 - width)) as i128) >> (128 - width)
}

/// Applies a unary or binary operator; `width` is that of the first operand.
pub(crate) fn apply(node: &Node, width: u32, left: &Value, right: &Value) -> Value {
    match (node.op, left, right) {
        (Op::Eq, ..) => Value::Bool(left == right),
        (Op::Not, ..) => Value::Bool(!left.is_true()),
        (Op::And, ..) => Value::Bool(left.is_true() && right.is_true()),
        (Op::Or, ..) => Value::Bool(left.is_true() || right.is_true()),
        (Op::SignedToInt, ..) => Value::Int(left.integer(width, true)),
        (Op::UnsignedToInt, ..) => Value::Int(left.integer(width, false)),
        (Op::IntToBits, ..) => Value::Bits(left.bits() & mask(node.sort.width())),
        (op, Value::Int(left), _) => on_integers(op, left, &right.integer(1, false)),
        _ => {
            let bits = on_bits(node.op, node.sort.width(), width, left.bits(), right.bits());
            if node.sort == Sort::Bool { Value::Bool(bits != 0) } else { Value::Bits(bits) }
        }
    }
}

fn on_integers(op: Op, left: &BigInt, right: &BigInt) -> Value {
    let count = || match right.to_u32() {
        _ if right.is_negative() => 0,
        count => count.unwrap_or(u32::MAX).min(MAX_INTEGER_SHIFT),
    };
    Value::Int(match op {
        Op::Lt => return Value::Bool(left < right),
        Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => return Value::Bool(false),
        Op::Neg => -left,
        Op::Add => left + right,
        Op::Sub => left - right,
        Op::Mul => left * right,
        Op::Div if right.is_zero() => BigInt::ZERO,
        Op::Rem if right.is_zero() => left.clone(),
        Op::Div => left / right,
        Op::Rem => left % right,
        Op::BitNot => !left,
        Op::BitAnd => left & right,
        Op::BitOr => left | right,
        Op::BitXor => left ^ right,
        Op::Shl => left << count(),
        Op::Shr => left >> count(),
        _ => unreachable!("{op:?} is not an operator on integers"),
    })
}

fn on_bits(op: Op, result_width: u32, width: u32, left: u128, right: u128) -> u128 {
    let signed = |bits| to_signed(bits, width);
    let overflows = |exact: Option<i128>| exact.is_none_or(|exact| signed(exact as u128) != exact);
    let count = right.min(128) as u32;
    let result = match op {
        Op::Lt => (signed(left) < signed(right)).into(),
        Op::Ult => (left < right).into(),
        Op::Neg => left.wrapping_neg(),
        Op::Add => left.wrapping_add(right),
        Op::Sub => left.wrapping_sub(right),
        Op::Mul => left.wrapping_mul(right),
        Op::Div if right == 0 && signed(left) < 0 => 1,
        Op::Div | Op::Udiv if right == 0 => u128::MAX,
        Op::Rem | Op::Urem if right == 0 => left,
        Op::Div => signed(left).wrapping_div(signed(right)) as u128,
        Op::Rem => signed(left).wrapping_rem(signed(right)) as u128,
        Op::Udiv => left / right,
        Op::Urem => left % right,
        Op::BitNot => !left,
        Op::BitAnd => left & right,
        Op::BitOr => left | right,
        Op::BitXor => left ^ right,
        Op::Shl => left.checked_shl(count).unwrap_or(0),
        Op::Ushr => left.checked_shr(count).unwrap_or(0),
        Op::Shr => (signed(left) >> count.min(127)) as u128,
        Op::AddOverflows => overflows(signed(left).checked_add(signed(right))).into(),
        Op::SubOverflows => overflows(signed(left).checked_sub(signed(right))).into(),
        Op::MulOverflows => overflows(signed(left).checked_mul(signed(right))).into(),
        Op::Extract(low) => left >> low,
        Op::Concat => left << (result_width - width) | right,
        Op::ZeroExtend => left,
        Op::SignExtend => signed(left) as u128,
        Op::Float(op) => on_floats(op, result_width, width, left, right),
        _ => unreachable!("{op:?} is not an operator on bit-vectors"),
    };
    result & mask(result_width)
}

/// Single precision is computed in double and rounded again, which for `+ * /` gives the same.
fn on_floats(op: FloatOp, result_width: u32, width: u32, left: u128, right: u128) -> u128 {
    let read = |bits: u128| match width {
        32 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits as u64),
    };
    let write = |float: f64| match result_width {
        32 if float.is_nan() => 0x7fc0_0000,
        32 => (float as f32).to_bits().into(),
        _ if float.is_nan() => 0x7ff8 << 48,
        _ => u128::from(float.to_bits()),
    };
    let single = result_width == 32;
    match op {
        FloatOp::Add => write(read(left) + read(right)),
        FloatOp::Mul => write(read(left) * read(right)),
        FloatOp::Div => write(read(left) / read(right)),
        FloatOp::Eq => (read(left) == read(right)).into(),
        FloatOp::Lt => (read(left) < read(right)).into(),
        FloatOp::Resize => write(read(left)),
        FloatOp::FromSigned if single => write((to_signed(left, width) as f32).into()),
        FloatOp::FromSigned => write(to_signed(left, width) as f64),
        FloatOp::FromUnsigned if single => write((left as f32).into()),
        FloatOp::FromUnsigned => write(left as f64),
        FloatOp::ToSigned => {
            let least = 1u128 << (result_width - 1);
            let fits = read(left).abs() < least as f64;
            if fits { read(left) as i128 as u128 } else { least }
        }
    }
}
