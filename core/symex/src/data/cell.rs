//! A scalar in memory, and the offsets at which one may be.

use crate::Value;
use num_integer::Integer;

#[derive(Clone, PartialEq, Eq)]
pub struct Cell {
    pub size: u8,
    pub value: Value,
}

/// How some bytes are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub size: u8,
    pub class: Class,
}

/// In rising order of what is lost by reading it as another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    Bits,
    Ideal,
    Pointer,
}

impl Shape {
    pub const BYTE: Self = Self { size: 1, class: Class::Bits };

    pub fn is_pointer(self) -> bool {
        self.class == Class::Pointer
    }
}

/// The numbers `phase + k * step`. A step of 0 is one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub step: i128,
    pub phase: i128,
}

impl Stride {
    pub const ANY: Self = Self { step: 1, phase: 0 };

    pub fn new(step: i128, phase: i128) -> Self {
        match step.abs() {
            0 => Self { step: 0, phase },
            step if step >> 40 != 0 => Self::new(step.gcd(&(1 << 16)), phase),
            step => Self { step, phase: phase.rem_euclid(step) },
        }
    }

    pub fn at(phase: i128) -> Self {
        Self { step: 0, phase }
    }

    /// Its one number, if it has only one.
    pub fn exact(self) -> Option<i64> {
        self.phase.try_into().ok().filter(|_| self.step == 0)
    }

    /// The least stride that holds the numbers of both.
    pub fn join(self, other: Self) -> Self {
        Self::new(self.step.gcd(&other.step).gcd(&(self.phase - other.phase)), self.phase)
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.step.gcd(&other.step), self.phase + other.phase)
    }

    pub fn minus(self, other: Self) -> Self {
        Self::new(self.step.gcd(&other.step), self.phase - other.phase)
    }

    /// How far ahead of an access at these offsets another may start, if they are to share a byte.
    pub fn overlaps(
        self,
        size: u64,
        (other, other_size): (Self, u64),
    ) -> impl Iterator<Item = i64> {
        other.minus(self).within(1 - other_size as i64, size as i64 - 1)
    }

    pub fn is_multiple_of(self, size: u8) -> bool {
        self.step % i128::from(size) == 0 && self.phase % i128::from(size) == 0
    }

    /// Its numbers in `least..=most`.
    pub fn within(self, least: i64, most: i64) -> std::iter::StepBy<std::ops::RangeInclusive<i64>> {
        let step = if self.step == 0 { 1 << 62 } else { self.step };
        let first = i128::from(least) + (self.phase - i128::from(least)).rem_euclid(step);
        (first as i64..=most).step_by(usize::try_from(step).unwrap_or(usize::MAX))
    }
}
