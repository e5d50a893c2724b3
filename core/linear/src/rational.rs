//! Exact rationals that stay in two machine words until they outgrow them.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// Always in lowest terms and `Small` when it fits, so that equal numbers are equal values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rational(Repr);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64, i64),
    Big(Box<BigRational>),
}
use Repr::{Big, Small};

impl Rational {
    pub const ZERO: Self = Self(Small(0, 1));
    pub const ONE: Self = Self(Small(1, 1));

    pub fn power_of_two(exponent: u32) -> Self {
        if exponent < 63 {
            Self::from(1 << exponent)
        } else {
            (&(BigInt::from(1) << exponent)).into()
        }
    }

    /// `denominator` is positive.
    fn reduced(numerator: i128, denominator: i128) -> Self {
        match (i64::try_from(numerator), i64::try_from(denominator)) {
            (Ok(numerator), Ok(1)) => Self(Small(numerator, 1)),
            (Ok(numerator), Ok(denominator)) => {
                let common = numerator.unsigned_abs().gcd(&denominator.unsigned_abs()) as i64;
                Self(Small(numerator / common, denominator / common))
            }
            _ => {
                let common = numerator.gcd(&denominator);
                let (numerator, denominator) = (numerator / common, denominator / common);
                match (i64::try_from(numerator), i64::try_from(denominator)) {
                    (Ok(numerator), Ok(denominator)) => Self(Small(numerator, denominator)),
                    _ => Self(Big(Box::new(BigRational::new_raw(
                        numerator.into(),
                        denominator.into(),
                    )))),
                }
            }
        }
    }

    fn reduced_big(numerator: BigInt, denominator: BigInt) -> Self {
        let common = big_gcd(&numerator, &denominator) * denominator.signum();
        Self::shrunk(BigRational::new_raw(numerator / &common, denominator / common))
    }

    fn shrunk(big: BigRational) -> Self {
        match (big.numer().to_i64(), big.denom().to_i64()) {
            (Some(numerator), Some(denominator)) => Self(Small(numerator, denominator)),
            _ => Self(Big(Box::new(big))),
        }
    }

    fn big(&self) -> BigRational {
        match &self.0 {
            &Small(numerator, denominator) => {
                BigRational::new_raw(numerator.into(), denominator.into())
            }
            Big(big) => (**big).clone(),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Small(0, _))
    }

    #[inline]
    pub fn is_positive(&self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Small(numerator, _) => *numerator < 0,
            Big(big) => big.is_negative(),
        }
    }

    /// Whether this is 1 or -1.
    #[inline]
    pub fn is_unit(&self) -> bool {
        matches!(self.0, Small(1 | -1, 1))
    }

    #[inline]
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Small(_, denominator) => *denominator == 1,
            Big(big) => big.is_integer(),
        }
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn floor(&self) -> Self {
        match &self.0 {
            Small(_, 1) => self.clone(),
            Small(numerator, denominator) => numerator.div_euclid(*denominator).into(),
            Big(big) => Self::shrunk(big.floor()),
        }
    }

    pub fn ceil(&self) -> Self {
        if self.is_integer() { self.clone() } else { -&(-self).floor() }
    }

    pub fn round(&self) -> Self {
        (self + &Self(Small(1, 2))).floor()
    }

    /// The greatest rational of which both are whole multiples.
    pub fn gcd(&self, other: &Self) -> Self {
        if let (&Small(left, 1), &Small(right, 1)) = (&self.0, &other.0) {
            if left.unsigned_abs() == 1 || right.unsigned_abs() == 1 {
                return Self::ONE;
            }
            return Self::reduced(left.unsigned_abs().gcd(&right.unsigned_abs()).into(), 1);
        }
        let (left, right) = (self.big(), other.big());
        let common = big_gcd(&(left.numer() * right.denom()), &(right.numer() * left.denom()));
        Self::reduced_big(common, left.denom() * right.denom())
    }

    /// Rounds towards zero.
    pub fn to_integer(&self) -> BigInt {
        match &self.0 {
            Small(numerator, denominator) => (numerator / denominator).into(),
            Big(big) => big.to_integer(),
        }
    }

    /// Roughly the work of an operation on it, if that on a small number is 1.
    pub fn cost(&self) -> u64 {
        match self.0 {
            Small(..) => 1,
            Big(_) => 4 + (self.bits() / 32).pow(2) / 2,
        }
    }

    /// Roughly how many bits the number takes to write.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Small(..) => 64,
            Big(big) => big.numer().bits() + big.denom().bits(),
        }
    }
}

/// num-bigint shifts a bit at a time, which is slow on the sizes met here: a few words.
fn big_gcd(left: &BigInt, right: &BigInt) -> BigInt {
    let (mut left, mut right) = (left.abs(), right.abs());
    loop {
        match (left.to_u128(), right.to_u128()) {
            (_, Some(0)) => return left,
            (Some(left), Some(right)) => return (left % right).gcd(&right).into(),
            _ => (left, right) = (right.clone(), left % right),
        }
    }
}

impl Default for Rational {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Rational {
    fn from(value: i64) -> Self {
        Self(Small(value, 1))
    }
}

impl From<&BigInt> for Rational {
    fn from(value: &BigInt) -> Self {
        value.to_i64().map_or_else(|| Self::shrunk(value.clone().into()), Self::from)
    }
}

/// Implements an operator on a/b and c/d, given its numerator and denominator. Nearly all operands
/// are small whole numbers, which `$whole` handles without the 128-bit arithmetic that wasm lacks.
macro_rules! operator {
    ($name:ident, $method:ident, $whole:expr, |$a:ident, $b:ident, $c:ident, $d:ident| $fraction:expr) => {
        impl $name for &Rational {
            type Output = Rational;

            #[inline]
            fn $method(self, other: Self) -> Rational {
                #[inline(never)]
                fn of_fractions(left: &Rational, right: &Rational) -> Rational {
                    if let (&Small($a, $b), &Small($c, $d)) = (&left.0, &right.0) {
                        let [$a, $b, $c, $d] = [$a, $b, $c, $d].map(i128::from);
                        let (numerator, denominator) = $fraction;
                        return Rational::reduced(numerator, denominator);
                    }
                    let (left, right) = (left.big(), right.big());
                    let [$a, $b, $c, $d] =
                        [left.numer(), left.denom(), right.numer(), right.denom()];
                    let (numerator, denominator) = $fraction;
                    Rational::reduced_big(numerator, denominator)
                }
                if let (&Small(left, 1), &Small(right, 1)) = (&self.0, &other.0)
                    && let Some(result) = $whole(left, right)
                {
                    return Rational(Small(result, 1));
                }
                of_fractions(self, other)
            }
        }
    };
}

operator!(Add, add, i64::checked_add, |a, b, c, d| (a * d + c * b, b * d));
operator!(Sub, sub, i64::checked_sub, |a, b, c, d| (a * d - c * b, b * d));
operator!(Mul, mul, small_product, |a, b, c, d| (a * c, b * d));
operator!(Div, div, exact_quotient, |a, b, c, d| (a * d * c.signum(), b * c.abs()));

#[inline]
fn small_product(left: i64, right: i64) -> Option<i64> {
    let room = left.unsigned_abs().leading_zeros() + right.unsigned_abs().leading_zeros();
    (room > i64::BITS).then(|| left.wrapping_mul(right))
}

#[inline]
fn exact_quotient(left: i64, right: i64) -> Option<i64> {
    match right {
        1 => Some(left),
        -1 => left.checked_neg(),
        _ => (left % right == 0).then(|| left / right),
    }
}

impl Neg for &Rational {
    type Output = Rational;

    #[inline]
    fn neg(self) -> Rational {
        match self.0 {
            Small(numerator, denominator) if numerator != i64::MIN => {
                Rational(Small(-numerator, denominator))
            }
            _ => Rational::shrunk(-self.big()),
        }
    }
}

impl Ord for Rational {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Small(a, 1), Small(c, 1)) => a.cmp(c),
            _ => self.cmp_fractions(other),
        }
    }
}

impl Rational {
    fn cmp_fractions(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (&Small(a, b), &Small(c, d)) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.big().cmp(&other.big()),
        }
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
