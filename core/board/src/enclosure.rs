//! Where a life-and-death problem is fought, and which group it is about.
//!
//! The region is what can be reached from the target without crossing the attacker's stones. If
//! that leads out into the open, the wall has gaps. The region then ends two points from the
//! group, or three along the edge, and *plugs* close it there. The attacker plays next to a plug
//! in safety, so they stand far enough off to leave the eye space as it is.
//!
//! A piece of the wall that could itself be captured is part of the fight, with its liberties.

use crate::{Bits, Grid, Point, Points, Record, Side, State};

/// Boards of up to this many points can be solved whole.
pub const WHOLE_BOARD: Point = 25;
/// Beyond the group's reach, more connected points than this are the outside, and not eye space.
const POCKET: u32 = 12;
/// The same where no wall is safe, so that there must be a gap somewhere.
const OPEN_POCKET: u32 = 3;
/// The most points that may be gained through the diagonal joints of a wall.
const CUTTING_POINTS: u32 = 8;
/// A piece of the wall that can get to no more empty points than this is in a capturing race.
const RACE_ROOM: u32 = 8;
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
    let is_outside = |far: &Points| far.count() > pocket && grid.size() > WHOLE_BOARD;
    let mut inside = reached & !Points::union(grid.parts(reached & !near).filter(is_outside));
    if inside == reached {
        // The defender may cut where the wall is joined only diagonally, if that leads nowhere.
        let wider = |set: &Points| Some(grid.around(*set) & !wall).filter(|wider| wider != set);
        let widest = std::iter::successors(Some(inside), wider).last().unwrap_or(inside);
        if (widest & !inside).count() <= CUTTING_POINTS && is_walled(widest) {
            inside = widest;
        }
    }
    loop {
        let plugs = grid.beside(inside) & empty & !inside;
        let (closed, beyond) = (wall | plugs, empty & !inside & !plugs);
        // A plug with no liberty outside would close nothing.
        let mut more = plugs & !grid.flood(grid.beside(beyond), closed);
        if more.is_empty() {
            let pieces = grid.parts(grid.flood(grid.beside(inside), closed));
            let pieces = pieces.filter(|piece| !piece.meets(plugs));
            more = Points::union(pieces.map(|piece| weakness(grid, piece, closed, beyond)));
        }
        if more.is_empty() {
            let region = if inside.meets(empty) { inside & empty } else { inside };
            return Some(Enclosure { region, plugs, group: inside & own });
        }
        inside |= more;
    }
}

/// The empty points `beyond` the region on which a piece of the wall could be captured.
fn weakness(grid: &Grid, piece: Points, wall: Points, beyond: Points) -> Points {
    let (liberties, room) =
        (grid.beside(piece) & beyond, grid.flood(piece, wall | beyond) & beyond);
    if room.count() <= RACE_ROOM && room != beyond {
        room
    } else if liberties.count() == 1 {
        // The attacker needs room to answer the stone that captures.
        liberties | grid.beside(liberties) & beyond
    } else {
        Points::none()
    }
}

impl Enclosure {
    /// Whether the wall is mostly there, and not just our plugs around a stone in the open.
    pub fn is_shut_in(&self, grid: &Grid, state: &State) -> bool {
        let wall = grid.around(self.region | self.group) & state.occupied() & !self.group;
        self.region.count() <= MOST_ROOM && self.plugs.count() <= MOST_PLUGS.min(2 * wall.count())
    }

    /// Whether one chain has two eyes, each with no empty point but its liberties.
    fn is_settled(&self, grid: &Grid) -> bool {
        grid.parts(self.group).any(|chain| {
            let is_eye = |space: &Points| {
                !grid.beside(*space).meets(!*space & !chain) && !space.meets(!grid.beside(chain))
            };
            grid.parts(self.region).filter(is_eye).count() >= 2
        })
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

/// A stone of the group that a position is most likely about: the largest one that is shut in and
/// not plainly alive, of the side that faces less of the board.
pub fn propose(grid: &Grid, state: &State) -> Option<Point> {
    let mut sides = Side::BOTH;
    let reach = influence(grid, state);
    sides.sort_by_key(|&side| reach[side as usize].count());
    sides.into_iter().find_map(|side| {
        let (mut left, mut groups) = (state.of(side), Vec::new());
        while let Some(stone) = left.first() {
            let it @ Enclosure { plugs, group, .. } = of(grid, state, stone)?;
            left &= !group;
            if it.is_shut_in(grid, state) {
                let size = 2 * group.count() as i32 - plugs.count() as i32;
                groups.push((!it.is_settled(grid), size, group));
            }
        }
        main_stone(grid, state, groups.into_iter().max()?.2)
    })
}

/// The one of the `marked` stones that is at stake. Books also mark the last move, so it is `None`
/// if that stone is in the open, or in the wall around another group.
pub fn at_stake(grid: &Grid, state: &State, marked: Points) -> Option<Point> {
    let gaps = |stone| of(grid, state, stone).map_or(0, |it| it.plugs.count());
    let stones = state.stones.map(|own| main_stone(grid, state, marked & own));
    let fewest = stones.into_iter().flatten().map(gaps).min()?;
    let tightest = stones.into_iter().flatten().filter(|&stone| gaps(stone) == fewest);
    let stone = main_stone(grid, state, Points::of(tightest))?;
    let own = of(grid, state, stone)?;
    let encloses = |other: Point| {
        let touches = |it: Enclosure| grid.around(it.region | it.group).meets(own.group);
        state.at(other) != state.at(stone)
            && 2 * gaps(other) < fewest
            && of(grid, state, other).is_some_and(touches)
    };
    let is_open = || !own.is_shut_in(grid, state) || propose(grid, state).is_some_and(encloses);
    (fewest == 0 || !is_open()).then_some(stone)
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

/// A stone of each chain that is taken to be safe, though a player might doubt it: the defender's
/// that the group could join, and the attacker's that those cut off with few liberties.
pub fn taken_as_safe(Record { rules, state, .. }: &Record) -> Points {
    let (grid, Some((target, defender))) = (&rules.grid, rules.stake()) else {
        return Points::none();
    };
    let field = grid.flood(Points::only(target), rules.playable);
    let [own, wall] = [defender, defender.other()].map(|side| state.of(side) & !rules.playable);
    let is_cut_off = |chain: &Points| {
        let liberties = grid.beside(*chain) & !state.occupied() & !rules.playable;
        grid.beside(*chain).meets(own) && liberties.count() <= 2
    };
    let bordering = |stones| grid.parts(grid.flood(grid.beside(field), stones));
    let chains = bordering(own).chain(bordering(wall).filter(is_cut_off));
    Points::of(chains.filter_map(Points::first))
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
