//! Points, their names and their neighbours.

use num_traits::PrimInt;
use std::hash::Hash;
use std::ops::{BitAndAssign, BitOrAssign};

pub const MAX_SIDE: u8 = 9;
pub const MAX_POINTS: usize = (MAX_SIDE * MAX_SIDE) as usize;
/// Go boards have no column `i`.
const COLUMNS: &[u8] = b"abcdefghj";

/// Counted row by row from the top left.
pub type Point = u8;

/// A set of points.
pub trait Bits:
    PrimInt + BitOrAssign + BitAndAssign + Hash + Default + std::fmt::Debug + 'static
{
    fn only(point: Point) -> Self {
        Self::one() << point.into()
    }

    fn has(self, point: Point) -> bool {
        !(self & Self::only(point)).is_zero()
    }

    fn first(self) -> Option<Point> {
        (!self.is_zero()).then(|| self.trailing_zeros() as Point)
    }

    fn points(mut self) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || {
            let point = self.first()?;
            self &= self - Self::one();
            Some(point)
        })
    }

    fn of(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::zero(), |set, point| set | Self::only(point))
    }

    fn cast<C: Bits>(self) -> C {
        C::from(self).expect("the board fits both types")
    }
}

impl Bits for u32 {}
impl Bits for u128 {}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid<B = u128> {
    pub width: u8,
    pub height: u8,
    pub all: B,
    left_column: B,
    right_column: B,
    neighbours: Vec<B>,
}

impl<B: Bits> Grid<B> {
    pub fn new(width: u8, height: u8) -> Self {
        let column = |x: u8| B::of((0..height).map(|y| y * width + x));
        let (all, left_column, right_column) =
            (B::of(0..width * height), column(0), column(width - 1));
        let mut grid =
            Self { width, height, all, left_column, right_column, neighbours: Vec::new() };
        grid.neighbours = all.points().map(|point| grid.beside(B::only(point))).collect();
        grid
    }

    pub fn size(&self) -> u8 {
        self.width * self.height
    }

    pub fn neighbours(&self, point: Point) -> B {
        self.neighbours[usize::from(point)]
    }

    /// Every point that has a neighbour in `set`.
    pub fn beside(&self, set: B) -> B {
        let row = usize::from(self.width);
        let sideways = (set & !self.right_column) << 1 | (set & !self.left_column) >> 1;
        (sideways | set << row | set >> row) & self.all
    }

    /// The points of `within` that are connected to `seed` through it.
    pub fn flood(&self, seed: B, within: B) -> B {
        let mut reached = seed & within;
        loop {
            let wider = (reached | self.beside(reached)) & within;
            if wider == reached {
                return reached;
            }
            reached = wider;
        }
    }

    /// The connected parts of a set.
    pub fn parts(&self, mut set: B) -> impl Iterator<Item = B> {
        std::iter::from_fn(move || {
            let part = self.flood(B::only(set.first()?), set);
            set &= !part;
            Some(part)
        })
    }

    /// The column and the row, from the top left.
    pub fn place(&self, point: Point) -> (u8, u8) {
        (point % self.width, point / self.width)
    }

    pub fn column_name(&self, x: u8) -> char {
        COLUMNS[usize::from(x)].into()
    }

    /// `a1` is the bottom left.
    pub fn name(&self, point: Point) -> String {
        let (x, y) = self.place(point);
        format!("{}{}", self.column_name(x), self.height - y)
    }

    pub fn named(&self, name: &str) -> Option<Point> {
        let &[column, row @ b'1'..=b'9'] = name.trim().as_bytes() else { return None };
        let x = COLUMNS.iter().position(|letter| letter.eq_ignore_ascii_case(&column))? as u8;
        let y = self.height.checked_sub(row - b'0')?;
        (x < self.width).then_some(y * self.width + x)
    }
}
