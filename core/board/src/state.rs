//! A state of either game, and a move.

use crate::{Bits, Grid, Point, Points};
use serde::{Deserialize, Serialize};

/// X is Black, and moves first.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[strum(ascii_case_insensitive)]
pub enum Side {
    #[default]
    X,
    O,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    pub fn other(self) -> Self {
        if self == Self::X { Self::O } else { Self::X }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Place(Point),
    Pass,
}

impl Move {
    pub fn point(self) -> Option<Point> {
        if let Self::Place(point) = self { Some(point) } else { None }
    }

    pub fn name(self, grid: &Grid) -> String {
        self.point().map_or_else(|| "pass".into(), |point| grid.name(point))
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct State<B = Points> {
    /// By side.
    pub stones: [B; 2],
    pub turn: Side,
    /// Passes in a row; the second ends a game of Go.
    pub passes: u8,
    /// Where the side to move may not take back at once.
    pub ko: Option<Point>,
}

impl<B: Bits> State<B> {
    pub fn of(&self, side: Side) -> B {
        self.stones[side as usize]
    }

    pub fn occupied(&self) -> B {
        self.stones[0] | self.stones[1]
    }

    pub fn at(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.of(side).has(point))
    }

    /// Puts a stone on the point, or clears it, with no regard for the rules.
    pub fn set(&mut self, point: Point, stone: Option<Side>) {
        self.stones = self.stones.map(|stones| stones & !B::only(point));
        if let Some(side) = stone {
            self.stones[side as usize] |= B::only(point);
        }
    }

    pub fn cast<C: Bits>(&self) -> State<C> {
        State {
            stones: self.stones.map(B::cast),
            turn: self.turn,
            passes: self.passes,
            ko: self.ko,
        }
    }

    /// The rows from the top, as in `X.O/.X./..O`.
    pub fn rows(&self, grid: &Grid<B>) -> String {
        let letter = |point| self.at(point).map_or_else(|| ".".into(), |side| side.to_string());
        let row = |y: u8| (0..grid.width).map(|x| letter(grid.point(x, y))).collect::<String>();
        (0..grid.height).map(row).collect::<Vec<_>>().join("/")
    }
}
