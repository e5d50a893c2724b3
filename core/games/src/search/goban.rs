//! Go on bit sets, by flooding: several times as fast as the union-find of the rules, which the
//! tests hold it against.

use super::contest::Position;
use stepcheck_board::{Bits, Grid, Point, Side};

pub struct Goban<B> {
    pub grid: Grid<B>,
    pub playable: B,
    /// By side, the points on which a stone can never be captured: those beside a safe stone of its
    /// own, or beside an empty point that nobody may play.
    pub anchors: [B; 2],
}

impl<B: Bits> Goban<B> {
    pub fn empty(&self, position: &Position<B>) -> B {
        self.playable & !position.occupied()
    }

    /// Plays on an empty point, whatever the ko ban. `None` for a suicide.
    #[inline]
    pub fn place(&self, position: &Position<B>, point: Point) -> Option<Position<B>> {
        let (grid, side, stone) = (&self.grid, position.turn, B::only(point));
        let (mut own, mut other) = (position.of(side), position.of(side.other()));
        own |= stone;
        let (air, around) = (grid.beside(self.playable & !(own | other)), grid.neighbours(point));
        let [own_air, other_air] =
            [side, side.other()].map(|side| air | self.anchors[side as usize]);
        let captured = match around.meets(other & !other_air) {
            true => other & !grid.flood(other_air, other),
            false => B::none(),
        };
        if captured.is_empty() && !stone.meets(own_air) && !grid.flood(stone, own).meets(own_air) {
            return None;
        }
        let is_ko =
            captured.without_first().is_empty() && !stone.meets(own_air) && !around.meets(own);
        other &= !captured;
        Some(Position {
            stones: if side == Side::X { [own, other] } else { [other, own] },
            turn: side.other(),
            passes: 0,
            ko: captured.first().filter(|_| is_ko),
            terms: position.terms,
        })
    }

    /// Benson's algorithm: the chains that cannot be captured even if their owner only passes, and
    /// their eyes.
    ///
    /// A region is a connected set of points without the side's stones. It is an *eye* of a chain
    /// that is beside all its `open` points, if only safe chains border it. A chain is safe if it
    /// has two eyes: the opponent cannot fill either without suicide.
    #[inline]
    pub fn safe(&self, stones: B, side: Side, open: B) -> (B, B) {
        let (grid, others) = (&self.grid, self.playable & !stones);
        let spoilt = open & !grid.beside(stones) | self.anchors[side.other() as usize];
        if (others & !spoilt & !grid.beside(spoilt & others)).without_first().is_empty() {
            return (B::none(), B::none());
        }
        let (mut regions, mut safe) = (others & !grid.flood(spoilt, others), stones);
        while !regions.without_first().is_empty() {
            let has_two_eyes = |&chain: &B| {
                let eyes = regions & !grid.flood(open & !grid.beside(chain), regions);
                grid.parts(eyes).nth(1).is_some()
            };
            let kept = B::union(grid.parts(safe).filter(has_two_eyes));
            if kept == safe {
                return (safe, regions);
            }
            safe = kept;
            regions &= !grid.flood(grid.beside(stones & !safe), regions);
        }
        (B::none(), B::none())
    }

    /// Whether these points, at most two side by side, are too few for two eyes or a seki.
    #[inline]
    pub fn is_one_eye(&self, space: B) -> bool {
        let rest = space.without_first();
        rest.is_empty() || rest.without_first().is_empty() && self.grid.beside(rest).meets(space)
    }

    /// The points with at least one neighbour, and with at least two, in the set.
    #[inline]
    pub fn crowding(&self, set: B) -> [B; 2] {
        let [a, b, c, d] = self.grid.shifts(set);
        [a | b | c | d, a & b | c & d | (a | b) & (c | d)]
    }

    /// The points at whose corners the set has two stones, or one if they are on the `edge`.
    #[inline]
    pub fn false_eyes(&self, set: B, edge: B) -> B {
        let [right, left, ..] = self.grid.shifts(set);
        let ([.., a, b], [.., c, d]) = (self.grid.shifts(right), self.grid.shifts(left));
        (a | b | c | d) & edge | a & b | c & d | (a | b) & (c | d)
    }
}
