//! Points, their names and their neighbours.

use crate::{Bits, Points};
use std::ops::Range;

pub const MAX_SIDE: u8 = 19;
pub const MAX_POINTS: usize = MAX_SIDE as usize * MAX_SIDE as usize;
/// Go boards have no column `i`.
const COLUMNS: &[u8] = b"abcdefghjklmnopqrst";

/// Counted row by row from the top left.
pub type Point = u16;

#[derive(Clone, Debug, PartialEq)]
pub struct Grid<B = Points> {
    pub width: u8,
    pub height: u8,
    pub all: B,
    left_column: B,
    right_column: B,
    neighbours: Vec<B>,
}

impl<B: Bits> Grid<B> {
    pub fn new(width: u8, height: u8) -> Self {
        let (across, down) = (Point::from(width), Point::from(height));
        let column = |x: Point| B::of((0..down).map(|y| y * across + x));
        let (all, left_column, right_column) =
            (B::of(0..across * down), column(0), column(across - 1));
        let mut grid =
            Self { width, height, all, left_column, right_column, neighbours: Vec::new() };
        grid.neighbours = all.points().map(|point| grid.beside(B::only(point))).collect();
        grid
    }

    pub fn size(&self) -> Point {
        Point::from(self.width) * Point::from(self.height)
    }

    pub fn neighbours(&self, point: Point) -> B {
        self.neighbours[usize::from(point)]
    }

    /// The set moved one point to the right, to the left, down and up.
    #[inline(always)]
    pub fn shifts(&self, set: B) -> [B; 4] {
        let row = usize::from(self.width);
        let (right, left) = ((set & !self.right_column) << 1, (set & !self.left_column) >> 1);
        [right, left, set << row & self.all, set >> row]
    }

    /// Every point that has a neighbour in `set`.
    #[inline(always)]
    pub fn beside(&self, set: B) -> B {
        let [right, left, down, up] = self.shifts(set);
        right | left | down | up
    }

    /// The set with every point that touches it, at a side or at a corner.
    pub fn around(&self, set: B) -> B {
        let [right, left, ..] = self.shifts(set);
        let [.., down, up] = self.shifts(set | right | left);
        set | right | left | down | up
    }

    /// The first line.
    pub fn edge(&self) -> B {
        B::union(self.shifts(self.all).map(|inner| self.all & !inner))
    }

    /// The points of `within` that are connected to `seed` through it.
    #[inline]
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
        let width = Point::from(self.width);
        ((point % width) as u8, (point / width) as u8)
    }

    pub fn point(&self, x: u8, y: u8) -> Point {
        Point::from(y) * Point::from(self.width) + Point::from(x)
    }

    /// The least rectangle that holds the set, with a margin; the whole board for an empty set.
    pub fn window(&self, set: B, margin: u8) -> Window {
        let span = |along: fn((u8, u8)) -> u8, side: u8| {
            let places = || set.points().map(|point| along(self.place(point)));
            let end = places().max().map_or(side, |last| side.min(last + 1 + margin));
            places().min().unwrap_or(0).saturating_sub(margin)..end
        };
        Window { columns: span(|(x, _)| x, self.width), rows: span(|(_, y)| y, self.height) }
    }

    pub fn column_name(&self, x: u8) -> char {
        COLUMNS[usize::from(x)].into()
    }

    /// `a1` is the bottom left.
    pub fn name(&self, point: Point) -> String {
        let (x, y) = self.place(point);
        format!("{}{}", self.column_name(x), self.height - y)
    }

    pub fn names(&self, set: B) -> Vec<String> {
        set.points().map(|point| self.name(point)).collect()
    }

    pub fn named(&self, name: &str) -> Option<Point> {
        let (column, row) = name.trim().split_at_checked(1)?;
        let is_named = |letter: &u8| [*letter].eq_ignore_ascii_case(column.as_bytes());
        let x = COLUMNS.iter().position(is_named)? as u8;
        let row: u8 = row.parse().ok().filter(|_| !row.starts_with(['0', '+']))?;
        let y = self.height.checked_sub(row)?;
        (x < self.width).then(|| self.point(x, y))
    }

    /// The points with these names, of those that exist.
    pub fn all_named<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> B {
        B::of(names.into_iter().filter_map(|name| self.named(name)))
    }
}

/// A rectangle of a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub columns: Range<u8>,
    pub rows: Range<u8>,
}

impl Window {
    pub fn size(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// Its points on the whole board, row by row.
    pub fn points<B: Bits>(&self, grid: &Grid<B>) -> impl Iterator<Item = Point> {
        self.rows.clone().flat_map(move |y| self.columns.clone().map(move |x| grid.point(x, y)))
    }
}
