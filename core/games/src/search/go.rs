//! What the proof search knows about Go: which points are safe for good, after Benson.

use super::judgement::Judgement;
use stepcheck_board::{Bits, Grid, Outcome, Point, Side, State};

pub(super) fn judge_area<B: Bits>(
    grid: &Grid<B>,
    komi: f64,
    prover: Side,
    state: &State<B>,
) -> Judgement {
    // The owner needs time to clear its points, which a ko or a final pass could deny.
    let has_time = |&side: &Side| state.ko.is_none() && (state.passes == 0 || state.turn == side);
    for side in Side::BOTH.into_iter().filter(has_time) {
        let lead =
            2 * safe_points(grid, state.of(side)).count_ones() as i32 - i32::from(grid.size());
        match Outcome::by_margin(if side == Side::X { lead } else { -lead }, komi) {
            Outcome::Won(winner) if winner == side => return Judgement::won_by(side, prover),
            Outcome::Drawn if side != prover => return Judgement::Cannot,
            _ => {}
        }
    }
    guess(strength(grid, state, prover) - strength(grid, state, prover.other()))
}

pub(super) fn judge_capture<B: Bits>(
    grid: &Grid<B>,
    target: Point,
    defender: Side,
    prover: Side,
    state: &State<B>,
) -> Judgement {
    if safe_points(grid, state.of(defender)).has(target) {
        return Judgement::won_by(defender, prover);
    }
    guess((strength(grid, state, prover) - strength(grid, state, prover.other())) / 4)
}

/// The weights here and in [`strength`] only steer the search; no verdict rests on them.
fn guess(lead: i32) -> Judgement {
    let work = |lead: i32| (100 - 8 * lead).max(1) as u32;
    Judgement::Open { proof: work(lead), disproof: work(-lead) }
}

/// In half points: stones and liberties, less something for each chain and for stones in atari.
fn strength<B: Bits>(grid: &Grid<B>, state: &State<B>, side: Side) -> i32 {
    let (own, empty) = (state.of(side), grid.all & !state.occupied());
    let liberties = |stones| (grid.beside(stones) & empty).count_ones();
    let weakness = |chain: B| 2 + if liberties(chain) == 1 { chain.count_ones() } else { 0 };
    2 * ((own.count_ones() + liberties(own)) as i32
        - grid.parts(own).map(weakness).sum::<u32>() as i32)
}

/// The chains that can never be captured, and the regions that they are sure to clear.
///
/// A region is a connected set of points without these stones. It is an *eye* of a chain that is
/// beside every one of its points, if only safe chains border it. A chain is safe if it has two
/// eyes: the opponent cannot fill either without suicide, while the owner can always capture
/// whatever is played there.
fn safe_points<B: Bits>(grid: &Grid<B>, stones: B) -> B {
    let others = grid.all & !stones;
    let mut regions = others & !grid.flood(others & !grid.beside(stones), others);
    let mut safe = stones;
    while regions.count_ones() >= 2 {
        let has_two_eyes = |&chain: &B| {
            let eyes = regions & !grid.flood(regions & !grid.beside(chain), regions);
            grid.parts(eyes).nth(1).is_some()
        };
        let kept = grid.parts(safe).filter(has_two_eyes).fold(B::zero(), |all, chain| all | chain);
        if kept == safe {
            return safe | regions;
        }
        safe = kept;
        regions &= !grid.flood(grid.beside(stones & !safe), regions);
    }
    B::zero()
}
