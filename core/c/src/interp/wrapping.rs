//! Arithmetic on the machine's integers, which wrap around.

use crate::ir::BinaryOp;

/// The wrapped result, and whether a signed operation overflowed.
#[inline(always)]
pub fn integer(op: BinaryOp, left: u64, right: u64, spare: u8, signed: bool) -> (u64, bool) {
    use BinaryOp::*;
    let (signed_left, signed_right, count) = (left as i64, right as i64, right as u32 & 63);
    let (result, overflows) = match op {
        And => return (left & right, false),
        Or => return (left | right, false),
        Xor => return (left ^ right, false),
        Shr if signed => return ((signed_left >> count) as u64, false),
        Shr => return (left >> count, false),
        Div | Rem if right == 0 => return (0, false),
        Div if !signed => return (left / right, false),
        Rem if !signed => return (left % right, false),
        Rem if signed_right == -1 => return (0, signed_left == i64::MIN >> spare),
        Rem => return ((signed_left % signed_right) as u64, false),
        Div => signed_left.overflowing_div(signed_right),
        Add => signed_left.overflowing_add(signed_right),
        Sub => signed_left.overflowing_sub(signed_right),
        Mul => signed_left.overflowing_mul(signed_right),
        Shl => (signed_left << count, signed_left << count >> count != signed_left),
    };
    let wrapped = wrap(result as u64, spare, signed);
    (wrapped, signed && (overflows || wrapped != result as u64))
}

#[inline(always)]
pub fn wrap(bits: u64, spare: u8, signed: bool) -> u64 {
    if signed { ((bits << spare) as i64 >> spare) as u64 } else { bits << spare >> spare }
}
