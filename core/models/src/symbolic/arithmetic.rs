//! Exact arithmetic on vectors of BDDs.
//!
//! An integer is its bits in two's complement, just wide enough for its least and greatest value,
//! so nothing wraps. Division makes a fraction, and fractions are compared by multiplying across.

use super::Layout;
use crate::ispl::model::{Arithmetic, Slot};
use crate::limits;
use biodivine_lib_bdd::{Bdd, op_function};
use stepcheck_bdd::Guard;
use stepcheck_protocol::fixpoint::{Comparison, Stop};

#[derive(Clone)]
pub struct Integer {
    /// Least significant first; the last is the sign.
    bits: Vec<Bdd>,
    least: i128,
    most: i128,
}

#[derive(Clone)]
pub struct Fraction {
    numerator: Integer,
    /// `None` stands for 1.
    denominator: Option<Integer>,
}

impl From<Integer> for Fraction {
    fn from(numerator: Integer) -> Self {
        Self { numerator, denominator: None }
    }
}

impl Fraction {
    pub fn nodes(&self) -> usize {
        let parts = self.denominator.iter().chain([&self.numerator]);
        parts.flat_map(|part| &part.bits).map(Bdd::size).sum()
    }
}

impl Integer {
    fn bit(&self, index: usize) -> &Bdd {
        &self.bits[index.min(self.bits.len() - 1)]
    }
}

fn width(least: i128, most: i128) -> usize {
    let magnitude = |value: i128| 128 - (if value < 0 { !value } else { value }).leading_zeros();
    magnitude(least).max(magnitude(most)) as usize + 1
}

pub struct Calculator<'a> {
    pub layout: &'a Layout,
    pub guard: &'a Guard,
}

impl Calculator<'_> {
    pub fn constant(&self, value: i64) -> Integer {
        let value = i128::from(value);
        let bits = (0..width(value, value)).map(|bit| self.layout.constant(value >> bit & 1 == 1));
        Integer { bits: bits.collect(), least: value, most: value }
    }

    /// The code of a slot's value. It is right wherever the code is at most `most`.
    pub fn code(&self, slot: Slot, most: u64) -> Integer {
        let bits = self.layout.bits(slot).map(|level| self.layout.literal(level, true));
        Integer {
            bits: bits.chain([self.layout.constant(false)]).collect(),
            least: 0,
            most: most.into(),
        }
    }

    pub fn add(&self, left: &Integer, right: &Integer) -> Result<Integer, Stop> {
        if (right.least, right.most) == (0, 0) {
            return Ok(left.clone());
        }
        let (least, most) = (left.least + right.least, left.most + right.most);
        let bits = self.ripple(width(least, most), left, |bit| right.bit(bit).clone(), false)?;
        Ok(Integer { bits, least, most })
    }

    fn subtract(&self, left: &Integer, right: &Integer) -> Result<Integer, Stop> {
        let (least, most) = (left.least - right.most, left.most - right.least);
        let bits = self.ripple(width(least, most), left, |bit| right.bit(bit).not(), true)?;
        Ok(Integer { bits, least, most })
    }

    /// A ripple-carry adder, modulo 2 to the `width`.
    fn ripple(
        &self,
        width: usize,
        left: &Integer,
        right: impl Fn(usize) -> Bdd,
        carry: bool,
    ) -> Result<Vec<Bdd>, Stop> {
        let guard = self.guard;
        let mut carry = self.layout.constant(carry);
        let mut sum = Vec::new();
        for bit in 0..width {
            let (left, right) = (left.bit(bit), right(bit));
            let half = guard.apply(left, &right, op_function::xor)?;
            sum.push(guard.apply(&half, &carry, op_function::xor)?);
            if sum.iter().map(Bdd::size).sum::<usize>() > limits::ARITHMETIC_NODES {
                return Err(Stop::OutOfNodes);
            }
            if bit + 1 < width {
                carry = guard.or(&guard.and(left, &right)?, &guard.and(&half, &carry)?)?;
            }
        }
        Ok(sum)
    }

    /// Shift and add.
    fn multiply(&self, left: &Integer, right: &Integer) -> Result<Integer, Stop> {
        let corners = [left.least, left.most].map(|side| [side * right.least, side * right.most]);
        let corners = corners.as_flattened().iter().copied();
        let (least, most) =
            (corners.clone().fold(i128::MAX, i128::min), corners.fold(i128::MIN, i128::max));
        let width = width(least, most);
        let mut product = Integer { least, most, ..self.constant(0) };
        for shift in (0..width).filter(|&shift| !right.bit(shift).is_false()) {
            let mut row = vec![self.layout.constant(false); shift];
            for bit in 0..width - shift {
                row.push(self.guard.and(left.bit(bit), right.bit(shift))?);
            }
            product.bits = self.ripple(width, &product, |bit| row[bit].clone(), false)?;
        }
        Ok(product)
    }

    fn scaled(&self, value: &Integer, factor: &Option<Integer>) -> Result<Integer, Stop> {
        factor.as_ref().map_or_else(|| Ok(value.clone()), |factor| self.multiply(value, factor))
    }

    pub fn apply(
        &self,
        operation: Arithmetic,
        left: &Fraction,
        right: &Fraction,
    ) -> Result<Fraction, Stop> {
        let across = || self.scaled(&left.numerator, &right.denominator);
        let back = || self.scaled(&right.numerator, &left.denominator);
        let numerator = match operation {
            Arithmetic::Add => self.add(&across()?, &back()?)?,
            Arithmetic::Subtract => self.subtract(&across()?, &back()?)?,
            Arithmetic::Multiply => self.multiply(&left.numerator, &right.numerator)?,
            Arithmetic::Divide => {
                return Ok(Fraction { numerator: across()?, denominator: Some(back()?) });
            }
        };
        let denominator = match &left.denominator {
            Some(denominator) => Some(self.scaled(denominator, &right.denominator)?),
            None => right.denominator.clone(),
        };
        Ok(Fraction { numerator, denominator })
    }

    /// A quotient by zero is infinite, or for 0 / 0 unordered, and equals nothing.
    pub fn compare(
        &self,
        comparison: Comparison,
        left: &Fraction,
        right: &Fraction,
    ) -> Result<Bdd, Stop> {
        let guard = self.guard;
        let difference = self.apply(Arithmetic::Subtract, left, right)?;
        let nonzero = self.nonzero(&difference.numerator)?;
        let mut negative = difference.numerator.bit(usize::MAX).clone();
        let mut equal = nonzero.not();
        for denominator in left.denominator.iter().chain(&right.denominator) {
            negative = guard.apply(&negative, denominator.bit(usize::MAX), op_function::xor)?;
            equal = guard.and(&equal, &self.nonzero(denominator)?)?;
        }
        match comparison {
            Comparison::Equal => Ok(equal),
            Comparison::Unequal => Ok(equal.not()),
            Comparison::Less => guard.and(&nonzero, &negative),
            Comparison::Greater => guard.minus(&nonzero, &negative),
            Comparison::AtMost => guard.or(&equal, &guard.and(&nonzero, &negative)?),
            Comparison::AtLeast => guard.or(&equal, &guard.minus(&nonzero, &negative)?),
        }
    }

    fn nonzero(&self, value: &Integer) -> Result<Bdd, Stop> {
        value.bits.iter().try_fold(self.layout.constant(false), |any, bit| self.guard.or(&any, bit))
    }

    /// Compares a slot's code with a constant, from the least significant bit up.
    pub fn compare_code(&self, slot: Slot, comparison: Comparison, code: i64) -> Result<Bdd, Stop> {
        let levels: Vec<usize> = self.layout.bits(slot).collect();
        if code < 0 || code >> levels.len() > 0 {
            return Ok(self.layout.constant(comparison.holds(0, code)));
        }
        let mut holds = self.layout.constant(comparison.holds(0, 0));
        for (bit, level) in levels.into_iter().enumerate() {
            let wanted = code >> bit & 1 == 1;
            let differs = self.layout.literal(level, !wanted);
            holds = match comparison.holds(!wanted, wanted) {
                true => self.guard.or(&holds, &differs)?,
                false => self.guard.minus(&holds, &differs)?,
            };
        }
        Ok(holds)
    }
}
