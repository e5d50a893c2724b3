//! Unbounded integers in 64-bit registers.
//!
//! A small one is itself. A large one is interned, and stands as its index counted up from
//! `i64::MIN`, so equal integers always have equal registers.

use super::Stopping;
use crate::ir::{BinaryOp, CompareOp};
use crate::limits;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use stepcheck_protocol::c::Limit;

#[derive(Clone, Default)]
pub struct Integers {
    large: Vec<Rc<BigInt>>,
    registers: FxHashMap<Rc<BigInt>, u64>,
    bytes: usize,
}

#[inline(always)]
pub fn is_small(value: i64) -> bool {
    value >= i64::MIN / 2
}

/// `None` unless the operands and the result are all small.
#[inline(always)]
pub fn small_binary(op: BinaryOp, left: u64, right: u64) -> Option<u64> {
    let (result, overflows) = super::wrapping::integer(op, left, right, 0, true);
    (!overflows && is_small(left as i64) && is_small(right as i64) && is_small(result as i64))
        .then_some(result)
}

impl Integers {
    pub fn pack(&mut self, value: BigInt) -> Stopping<u64> {
        let small = value.to_i64().filter(|&small| is_small(small)).map(|small| small as u64);
        if let Some(register) = small.or_else(|| self.registers.get(&value).copied()) {
            return Ok(register);
        }
        self.bytes += 96 + value.bits() as usize / 8;
        if value.bits() > limits::IDEAL_INTEGER_BITS || self.bytes > limits::MEMORY_BYTES / 4 {
            return Err(Limit::HugeInteger.into());
        }
        let (value, register) = (Rc::new(value), i64::MIN as u64 + self.large.len() as u64);
        self.large.push(value.clone());
        self.registers.insert(value, register);
        Ok(register)
    }

    pub fn unpack(&self, register: u64) -> BigInt {
        let index = usize::try_from(register.wrapping_sub(i64::MIN as u64)).ok();
        match index.and_then(|index| self.large.get(index)) {
            Some(large) => BigInt::clone(large),
            None => (register as i64).into(),
        }
    }

    pub fn saturate(&self, register: u64) -> i64 {
        match register as i64 {
            small if is_small(small) => small,
            _ if self.unpack(register).is_negative() => i64::MIN / 2,
            _ => i64::MAX,
        }
    }

    pub fn compare(&self, op: CompareOp, left: u64, right: u64) -> bool {
        if is_small(left as i64) && is_small(right as i64) {
            return op.holds(left as i64, right as i64);
        }
        op.holds(self.unpack(left), self.unpack(right))
    }

    pub fn binary(&mut self, op: BinaryOp, left: u64, right: u64) -> Stopping<u64> {
        use BinaryOp::*;
        let (count, left, right) = (right & 63, self.unpack(left), self.unpack(right));
        self.pack(match op {
            Add => left + right,
            Sub => left - right,
            Mul => left * right,
            Div | Rem if right.is_zero() => right,
            Div => left / right,
            Rem => left % right,
            Shl => left << count,
            Shr => left >> count,
            And => left & right,
            Or => left | right,
            Xor => left ^ right,
        })
    }

    pub fn weight(&self) -> usize {
        32 * self.large.len()
    }
}
