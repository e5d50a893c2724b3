//! Go chains in a union-find, each root with its chain's *pseudo-liberties*.
//!
//! An empty point counts once for every stone of the chain beside it. Unlike true liberties,
//! these counts simply add up when chains merge, and they are zero exactly when the true ones are.

use crate::{Bits, Grid, Point, Points, Side, State};

#[derive(Clone, Debug, PartialEq)]
pub struct Chains<B: Bits = Points> {
    pub stones: [B; 2],
    parents: B::Numbers,
    pseudo_liberties: B::Numbers,
}

/// What has just been done on the way through a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChainStep<B = Points> {
    /// The stone is a chain of its own, and each stone beside it has lost a pseudo-liberty.
    Put,
    /// Two chains, which had these pseudo-liberties, have become one.
    Merged { root: Point, counts: [u16; 2] },
    /// A chain with no pseudo-liberties has left the board.
    Captured { stones: B },
}

impl<B: Bits> Chains<B> {
    pub fn of(grid: &Grid<B>, state: &State<B>) -> Self {
        let mut chains =
            Self { stones: state.stones, parents: B::ZEROS, pseudo_liberties: B::ZEROS };
        for stones in state.stones {
            let mut earlier = B::none();
            for point in stones.points() {
                chains.found(grid, point);
                (grid.neighbours(point) & earlier).points().for_each(|friend| {
                    chains.merge(friend, point);
                });
                earlier |= B::only(point);
            }
        }
        chains
    }

    /// Plays on an empty point, and returns the stones captured. A suicide is left on the board,
    /// with no pseudo-liberties.
    #[inline]
    pub fn play(
        &mut self,
        grid: &Grid<B>,
        side: Side,
        point: Point,
        mut watch: impl FnMut(ChainStep<B>, &Self),
    ) -> B {
        let (own, other, around) = (side as usize, side.other() as usize, grid.neighbours(point));
        self.count_beside(grid, point, -1);
        self.stones[own] |= B::only(point);
        self.found(grid, point);
        watch(ChainStep::Put, self);
        for friend in (around & self.stones[own]).points() {
            if let Some(step) = self.merge(friend, point) {
                watch(step, self);
            }
        }
        let mut captured = B::none();
        for enemy in (around & self.stones[other]).points() {
            if !captured.has(enemy) && self.pseudo_liberties(enemy) == 0 {
                let stones = grid.flood(B::only(enemy), self.stones[other]);
                self.stones[other] &= !stones;
                stones.points().for_each(|freed| self.count_beside(grid, freed, 1));
                captured |= stones;
                watch(ChainStep::Captured { stones }, self);
            }
        }
        captured
    }

    pub fn parent(&self, stone: Point) -> Point {
        self.parents[usize::from(stone)]
    }

    pub fn root(&self, mut stone: Point) -> Point {
        while self.parent(stone) != stone {
            stone = self.parent(stone);
        }
        stone
    }

    /// Of the chain that the stone is in.
    pub fn pseudo_liberties(&self, stone: Point) -> u16 {
        self.pseudo_liberties[usize::from(self.root(stone))]
    }

    /// Makes a stone a chain of its own.
    fn found(&mut self, grid: &Grid<B>, stone: Point) {
        let empty = grid.neighbours(stone) & !(self.stones[0] | self.stones[1]);
        self.parents[usize::from(stone)] = stone;
        self.pseudo_liberties[usize::from(stone)] = empty.count() as u16;
    }

    fn merge(&mut self, older: Point, newer: Point) -> Option<ChainStep<B>> {
        let (root, joiner) = (self.root(older), self.root(newer));
        let counts = [root, joiner].map(|root| self.pseudo_liberties[usize::from(root)]);
        (root != joiner).then(|| {
            self.parents[usize::from(joiner)] = root;
            self.pseudo_liberties[usize::from(root)] = counts[0] + counts[1];
            ChainStep::Merged { root, counts }
        })
    }

    /// Tells each stone beside a point that it has been filled (-1) or emptied (1).
    fn count_beside(&mut self, grid: &Grid<B>, point: Point, change: i16) {
        for stone in (grid.neighbours(point) & (self.stones[0] | self.stones[1])).points() {
            let root = usize::from(self.root(stone));
            let count = &mut self.pseudo_liberties[root];
            *count = count.wrapping_add_signed(change);
        }
    }
}
