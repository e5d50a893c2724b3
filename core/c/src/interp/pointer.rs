//! Pointers in registers.
//!
//! A pointer is `object id << 32` plus a signed offset. An id is a slot and a generation, and no
//! id is used twice, so a dangling pointer is always caught.

use crate::limits;

pub const SLOTS: u32 = limits::LIVE_OBJECTS as u32;
/// The offset of a pointer that has strayed too far to be represented.
pub const LOST: i64 = i32::MIN as i64;
/// Where objects seem to start, and how far apart, when pointers have 32 bits.
pub const NARROW_START: u32 = 1 << 30;
pub const NARROW_STRIDE: u32 = 1 << 16;

#[inline(always)]
pub fn split(pointer: u64) -> (u32, i64) {
    let offset = i64::from(pointer as i32);
    ((pointer.wrapping_sub(offset as u64) >> 32) as u32, offset)
}

#[inline(always)]
pub fn displace(pointer: u64, bytes: i64) -> u64 {
    let (id, offset) = split(pointer);
    let is_near = (LOST + 1..-LOST).contains(&offset.saturating_add(bytes)) && offset != LOST;
    if is_near || id < SLOTS {
        pointer.wrapping_add(bytes as u64)
    } else {
        (u64::from(id) << 32).wrapping_add(LOST as u64)
    }
}

#[inline(always)]
pub fn indexed(pointer: u64, index: u64, stride: i32) -> u64 {
    displace(pointer, (index as i64).saturating_mul(stride.into()))
}

/// The address of the `nth` object made, if none has been released.
pub fn nth_address(nth: usize) -> u64 {
    u64::from(SLOTS + nth as u32) << 32
}

pub fn narrowed(pointer: u64) -> u32 {
    match split(pointer) {
        (id, offset) if id < SLOTS => offset as u32,
        (id, offset) => (id % SLOTS)
            .wrapping_mul(NARROW_STRIDE)
            .wrapping_add(NARROW_START)
            .wrapping_add(offset as u32),
    }
}
