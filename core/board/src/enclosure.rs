//! Where a life-and-death problem is fought, and which group it is about.
//!
//! The region is what can be reached from the target without crossing the attacker's stones. If
//! that leads out into the open, the wall has gaps. The region then ends two points from the
//! group, or three along the edge, and *plugs* close it there. The attacker plays next to a plug
//! in safety, so they stand far enough off to leave the eye space as it is.

use crate::{Bits, Grid, Point, Points, Side, State};

/// Boards of up to this many points can be solved whole.
pub const WHOLE_BOARD: Point = 25;
/// Beyond the group's reach, more connected points than this are the outside, and not eye space.
const POCKET: u32 = 12;
/// The same where no wall is safe, so that there must be a gap somewhere.
const OPEN_POCKET: u32 = 3;
/// The most points that may be gained through the diagonal joints of a wall.
const CUTTING_POINTS: u32 = 8;
/// A group with more room than this, or more gaps, is not proposed.
const MOST_ROOM: u32 = 40;
const MOST_PLUGS: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enclosure {
    /// The empty points that may be played.
    pub region: Points,
    pub plugs: Points,
    /// The defender's stones inside.
    pub group: Points,
}

/// `None` if there is no stone on the target.
pub fn of(grid: &Grid, state: &State, target: Point) -> Option<Enclosure> {
    let defender = state.at(target)?;
    let (own, wall) = (state.of(defender), state.of(defender.other()));
    let empty = grid.all & !state.occupied();
    let reached = grid.flood(Points::only(target), !wall);
    let outer_liberties = |chain, inside: Points| grid.beside(chain) & empty & !inside;
    let walls = |inside| grid.parts(grid.flood(grid.beside(inside), wall));
    let is_walled = |inside| walls(inside).any(|chain| outer_liberties(chain, inside).count() > 1);

    let near = surroundings(grid, own, reached, target);
    let pocket = if is_walled(reached) { POCKET } else { OPEN_POCKET };
    let mut outside = Points::union(grid.parts(reached & !near).filter(|far| far.count() > pocket));
    if grid.size() <= WHOLE_BOARD {
        outside = Points::none();
    }
    let mut inside = reached & !outside;
    if outside.is_empty() {
        // The defender may cut where the wall is joined only diagonally, if that leads nowhere.
        let wider = |set: &Points| Some(grid.around(*set) & !wall).filter(|wider| wider != set);
        let widest = std::iter::successors(Some(inside), wider).last().unwrap_or(inside);
        if (widest & !inside).count() <= CUTTING_POINTS && is_walled(widest) {
            inside = widest;
        }
        // A piece of the wall with one liberty outside may be captured there.
        let weak = walls(inside).map(|chain| outer_liberties(chain, inside));
        inside |= Points::union(weak.filter(|liberties| liberties.count() == 1));
    }
    loop {
        let plugs = grid.beside(inside) & outside & empty;
        let safe = grid.flood(grid.beside(empty & !inside & !plugs), wall | plugs);
        if !plugs.meets(!safe) {
            let region = if inside.meets(empty) { inside & empty } else { inside };
            return Some(Enclosure { region, plugs, group: inside & own });
        }
        // A plug with no liberty outside would close nothing.
        (inside, outside) = (inside | plugs & !safe, outside & (safe | !plugs));
    }
}

/// The points within reach of the target's group, which takes in any chain that it can reach.
fn surroundings(grid: &Grid, own: Points, open: Points, target: Point) -> Points {
    let mut group = grid.flood(Points::only(target), own);
    loop {
        let step = |set: Points, onto: Points| set | grid.beside(set) & open & onto;
        let near = step(step(group, grid.all), grid.all);
        let near = step(near, grid.edge());
        let wider = grid.flood(step(near, own), own);
        if wider == group {
            return near;
        }
        group = wider;
    }
}

/// A stone of the group that a position is most likely about: the largest one that is shut in, of
/// the side that faces less of the board.
pub fn propose(grid: &Grid, state: &State) -> Option<Point> {
    let mut sides = Side::BOTH;
    let reach = influence(grid, state);
    sides.sort_by_key(|&side| reach[side as usize].count());
    sides.into_iter().find_map(|side| {
        let (mut left, mut groups) = (state.of(side), Vec::new());
        while let Some(stone) = left.first() {
            let Enclosure { region, plugs, group } = of(grid, state, stone)?;
            left &= !group;
            if region.count() <= MOST_ROOM && plugs.count() <= MOST_PLUGS {
                groups.push((2 * group.count() as i32 - plugs.count() as i32, group));
            }
        }
        main_stone(grid, state, groups.into_iter().max()?.1)
    })
}

/// One of these stones, from the chain that can least be given up: the largest, then the freest.
pub fn main_stone(grid: &Grid, state: &State, stones: Points) -> Option<Point> {
    let weight = |&stone: &Point| {
        let colour = state.of(state.at(stone).unwrap_or_default());
        let chain = grid.flood(Points::only(stone), colour);
        let liberties = grid.beside(chain) & !state.occupied();
        (chain.count() + liberties.count(), (grid.neighbours(stone) & chain).count())
    };
    stones.points().max_by_key(weight)
}

/// The points that are nearer to each side's stones than to the other's.
fn influence(grid: &Grid, state: &State) -> [Points; 2] {
    let (mut owned, mut free) = (state.stones, grid.all & !state.occupied());
    loop {
        let [x, o] = owned.map(|set| grid.beside(set) & free);
        if (x | o).is_empty() {
            return owned;
        }
        (owned, free) = ([owned[0] | x & !o, owned[1] | o & !x], free & !(x | o));
    }
}
