//! The rotations and reflections of a board.

use crate::{Bits, Goal, Grid, Point, Points, Rules, State};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

const TABLED_POINTS: usize = 81;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray, strum::VariantNames,
)]
pub enum Symmetry {
    Identity,
    QuarterTurn,
    HalfTurn,
    ThreeQuarterTurn,
    Mirror,
    Flip,
    Diagonal,
    AntiDiagonal,
}

/// A symmetry of one board.
#[derive(Clone, Debug)]
pub struct Transform<B = Points> {
    pub symmetry: Symmetry,
    points: Vec<Point>,
    /// The image of each value of each byte of a set; none on a board too large to gain by them.
    bytes: Vec<[B; 256]>,
}

impl<B: Bits> Transform<B> {
    /// Those that leave the rules as they are and move no point of `pinned`; the identity first.
    pub fn all(rules: &Rules<B>, pinned: B) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for transform in
            Symmetry::VARIANTS.iter().filter_map(|&symmetry| Self::new(&rules.grid, symmetry))
        {
            // On a board one point wide, a flip is no change.
            let is_new = all.iter().all(|other| other.points != transform.points);
            if transform.keeps(rules)
                && is_new
                && pinned.points().all(|point| transform.point(point) == point)
            {
                all.push(transform);
            }
        }
        all
    }

    /// Whether the game is the same after it. Merging states by any other would change verdicts.
    fn keeps(&self, rules: &Rules<B>) -> bool {
        let keeps_goal = match rules.goal {
            Goal::Line(_) | Goal::Area { .. } => true,
            Goal::Capture { target, .. } => self.point(target) == target,
        };
        keeps_goal && self.set(rules.playable) == rules.playable
    }

    fn new(grid: &Grid<B>, symmetry: Symmetry) -> Option<Self> {
        let (right, bottom) = (grid.width - 1, grid.height - 1);
        let image = |point| {
            let (x, y) = grid.place(point);
            let (x, y) = match symmetry {
                Symmetry::Identity => (x, y),
                Symmetry::HalfTurn => (right - x, bottom - y),
                Symmetry::Mirror => (right - x, y),
                Symmetry::Flip => (x, bottom - y),
                _ if right != bottom => return None,
                Symmetry::QuarterTurn => (bottom - y, x),
                Symmetry::ThreeQuarterTurn => (y, right - x),
                Symmetry::Diagonal => (y, x),
                Symmetry::AntiDiagonal => (bottom - y, right - x),
            };
            Some(grid.point(x, y))
        };
        let points: Vec<Point> = grid.all.points().map(image).collect::<Option<_>>()?;
        let table = |images: &[Point]| {
            std::array::from_fn(|byte| {
                B::of(
                    (byte as u32).points().filter_map(|bit| images.get(usize::from(bit)).copied()),
                )
            })
        };
        let tabled = if points.len() <= TABLED_POINTS { &points[..] } else { &[] };
        Some(Self { symmetry, bytes: tabled.chunks(8).map(table).collect(), points })
    }

    pub fn point(&self, point: Point) -> Point {
        self.points[usize::from(point)]
    }

    #[inline]
    pub fn set(&self, mut set: B) -> B {
        if self.bytes.is_empty() {
            return B::of(set.points().map(|point| self.point(point)));
        }
        let mut image = B::none();
        for table in &self.bytes {
            image |= table[usize::from(set.low_byte())];
            set = set >> 8;
        }
        image
    }

    #[inline]
    pub fn state(&self, state: &State<B>) -> State<B> {
        State {
            stones: state.stones.map(|stones| self.set(stones)),
            ko: state.ko.map(|ko| self.point(ko)),
            ..*state
        }
    }
}
