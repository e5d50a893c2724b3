//! Sets of points, with a bit for each.

use crate::{MAX_POINTS, Point};
use serde::{Deserialize, Serialize};
use std::array::from_fn;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, IndexMut, Not, Shl, Shr};

/// A set of points. [`Points`] holds any board; the engines use an integer where the board fits.
pub trait Bits:
    Copy
    + Default
    + Debug
    + Ord
    + Hash
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + 'static
{
    /// An array with a number for each point.
    type Numbers: Clone + Debug + PartialEq + IndexMut<usize, Output = u16>;
    const ZEROS: Self::Numbers;

    fn only(point: Point) -> Self;
    fn first(self) -> Option<Point>;
    fn without_first(self) -> Self;
    fn count(self) -> u32;
    /// Points 0 to 7.
    fn low_byte(self) -> u8;

    fn none() -> Self {
        Self::default()
    }

    fn is_empty(self) -> bool {
        self == Self::none()
    }

    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn has(self, point: Point) -> bool {
        self.meets(Self::only(point))
    }

    fn points(mut self) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || {
            let point = self.first()?;
            self = self.without_first();
            Some(point)
        })
    }

    fn of(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::none(), |set, point| set | Self::only(point))
    }

    fn union(sets: impl IntoIterator<Item = Self>) -> Self {
        sets.into_iter().fold(Self::none(), |all, set| all | set)
    }

    fn cast<C: Bits>(self) -> C {
        C::of(self.points())
    }
}

macro_rules! integer_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            type Numbers = [u16; Self::BITS as usize];
            const ZEROS: Self::Numbers = [0; _];

            fn only(point: Point) -> Self {
                1 << point
            }

            fn first(self) -> Option<Point> {
                (self != 0).then(|| self.trailing_zeros() as Point)
            }

            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            fn count(self) -> u32 {
                self.count_ones()
            }

            fn low_byte(self) -> u8 {
                self as u8
            }
        }
    )*};
}

integer_bits!(u32, u64, u128);

const WORD: usize = u64::BITS as usize;

/// A set of points of any board, the lowest word first. It shifts by 1 to 63 places only.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Points([u64; MAX_POINTS.div_ceil(WORD)]);

impl Bits for Points {
    type Numbers = [u16; MAX_POINTS];
    const ZEROS: Self::Numbers = [0; _];

    fn only(point: Point) -> Self {
        let mut set = Self::none();
        set.0[usize::from(point) / WORD] = 1 << (usize::from(point) % WORD);
        set
    }

    fn has(self, point: Point) -> bool {
        self.0[usize::from(point) / WORD] >> (usize::from(point) % WORD) & 1 == 1
    }

    fn first(self) -> Option<Point> {
        (0..).step_by(WORD).zip(self.0).find_map(|(start, word)| Some(start + word.first()?))
    }

    fn without_first(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word = word.without_first();
        }
        self
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn low_byte(self) -> u8 {
        self.0[0] as u8
    }
}

macro_rules! word_by_word {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Points {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl BitAndAssign for Points {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Points {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Points {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Shl<usize> for Points {
    type Output = Self;

    #[inline]
    fn shl(self, places: usize) -> Self {
        let carry = |word: usize| word.checked_sub(1).map_or(0, |at| self.0[at] >> (WORD - places));
        Self(from_fn(|word| self.0[word] << places | carry(word)))
    }
}

impl Shr<usize> for Points {
    type Output = Self;

    #[inline]
    fn shr(self, places: usize) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |next| next << (WORD - places));
        Self(from_fn(|word| self.0[word] >> places | carry(word)))
    }
}
