//! Machine arithmetic and conversions on registers.

use super::*;
use crate::ir::{BinaryOp, IntType};
use num_traits::{FromPrimitive, ToPrimitive};

/// A `double` has enough bits that rounding its result again gives the `float` one.
#[inline(always)]
pub fn float(op: BinaryOp, left: u64, right: u64, is_single: bool) -> u64 {
    rounded(op.on_floats(f64::from_bits(left), f64::from_bits(right)), is_single)
}

pub fn rounded(value: f64, is_single: bool) -> u64 {
    if is_single { f64::from(value as f32) } else { value }.to_bits()
}

/// Out of range, gives what x86-64 does.
fn truncate(value: f64, int: IntType) -> u64 {
    let via = if int.bits < 32 || int.bits == 32 && int.signed { 32 } else { 64 };
    let least = -(1i128 << (via - 1));
    let end = if int.bits == 64 && !int.signed { 1 << 64 } else { -least };
    let whole = Some(value as i128).filter(|whole| !value.is_nan() && (least..end).contains(whole));
    int.wrap(whole.unwrap_or(least)) as u64
}

impl Machine {
    pub(super) fn convert(&mut self, bits: u64, from: Scalar, to: Scalar) -> Stopping<u64> {
        let is_ideal = |ty: Scalar| ty.int().is_some_and(|int| self.code.is_ideal(int));
        let is_narrow = self.code.types.pointer_size() == 4;
        let whole = match from {
            Scalar::F32 | Scalar::F64 => {
                let value = f64::from_bits(bits);
                return match to {
                    _ if is_ideal(to) => {
                        self.integers.pack(BigInt::from_f64(value).unwrap_or_default())
                    }
                    Scalar::Int(int) => Ok(truncate(value, int)),
                    _ => Ok(rounded(value, to == Scalar::F32)),
                };
            }
            _ if is_ideal(from) && !ideal::is_small(bits as i64) => {
                let big = self.integers.unpack(bits);
                match to {
                    _ if is_ideal(to) => return Ok(bits),
                    Scalar::F32 => {
                        return Ok(rounded(big.to_f32().unwrap_or_default().into(), true));
                    }
                    Scalar::F64 => return Ok(rounded(big.to_f64().unwrap_or_default(), false)),
                    _ => (big & BigInt::from(u64::MAX)).to_i128().unwrap_or_default(),
                }
            }
            Scalar::Int(IntType { signed: true, .. }) => i128::from(bits as i64),
            Scalar::Pointer if is_narrow => pointer::narrowed(bits).into(),
            _ => bits.into(),
        };
        match to {
            Scalar::F32 => Ok(rounded((whole as f32).into(), true)),
            Scalar::F64 => Ok(i64::try_from(whole)
                .map_or_else(|_| whole as f64, |whole| whole as f64)
                .to_bits()),
            Scalar::Pointer if is_narrow => Ok(self.memory.widened(whole as u32)),
            Scalar::Pointer => Ok(whole as u64),
            _ => self.chosen(whole, to),
        }
    }

    /// A witness's number as a register.
    pub(super) fn chosen(&mut self, number: i128, ty: Scalar) -> Stopping<u64> {
        Ok(match ty {
            Scalar::Int(int) if self.code.is_ideal(int) => match i64::try_from(number) {
                Ok(small) if ideal::is_small(small) => small as u64,
                _ => self.integers.pack(number.into())?,
            },
            Scalar::Int(int) => int.wrap(number) as u64,
            Scalar::F32 => f64::from(f32::from_bits(number as u32)).to_bits(),
            // Larger numbers are the addresses of objects.
            Scalar::Pointer if number >> 30 != 0 => (number as u64 & 0x3fff_ffff) | 1,
            _ => number as u64,
        })
    }
}
