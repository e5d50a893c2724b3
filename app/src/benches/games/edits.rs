//! What the set-up tools do to a game's description.

use stepcheck_board::{Bits, Grid, Point, Setup, Side, State};

pub fn clear(setup: &mut Setup) {
    let Setup { game, width, height, k, komi, .. } = *setup;
    let [width, height] = [width, height].map(|side| side.min(game.longest_side()));
    *setup = Setup { game, width, height, k, komi, ..Setup::default() };
}

/// Goes round empty, X and O. A region that the wall gave follows the wall.
pub fn set_up(setup: &mut Setup, grid: &Grid, mut state: State, point: Point) {
    let (mut derived, target) = (setup.clone(), setup.target.clone());
    let follows = target.as_ref().is_some_and(|name| derived.aim_at(name).is_ok())
        && (&derived.region, &derived.plugs) == (&setup.region, &setup.plugs);
    let stone = state.at(point).filter(|_| !remove(&mut setup.plugs, &grid.name(point)));
    state.set(point, stone.map_or(Some(Side::X), |side| (side == Side::X).then_some(Side::O)));
    setup.restart(grid, state);
    if target.filter(|_| follows).is_some_and(|name| setup.aim_at(&name).is_err()) {
        unmark(setup);
    }
}

/// A stone becomes the target, or stops being it. An empty point goes round: in the region, a plug,
/// and neither.
pub fn mark(setup: &mut Setup, grid: &Grid, state: State, point: Point) {
    let name = grid.name(point);
    setup.restart(grid, state);
    if remove(&mut setup.plugs, &name) {
        return;
    }
    if state.at(point).is_some() {
        let is_target = setup.target.as_ref() == Some(&name);
        // Clicking a proposed target confirms it.
        if is_target && !setup.proposed || setup.aim_at(&name).is_err() {
            unmark(setup);
        }
    } else if !remove(&mut setup.region, &name) {
        setup.region.push(name);
    } else if setup.target.is_some() {
        setup.plugs.push(name);
    }
}

fn unmark(setup: &mut Setup) {
    (setup.target, setup.proposed, setup.region, setup.plugs) = Default::default();
}

/// Whether it was there.
fn remove(names: &mut Vec<String>, name: &str) -> bool {
    names.extract_if(.., |other| other == name).count() > 0
}

/// Changes the size. The stones keep their names, where those still exist.
pub fn resize(setup: &mut Setup, old: &Grid, state: State, change: impl FnOnce(&mut Setup)) {
    setup.restart(old, state);
    change(setup);
    let grid = grid(setup);
    let stones = state.stones.map(|stones| grid.all_named(&old.names(stones)));
    setup.restart(&grid, State { stones, turn: state.turn, ..State::default() });
    for names in [&mut setup.region, &mut setup.plugs] {
        names.retain(|name| grid.named(name).is_some());
    }
    if grid.all_named(&setup.target).is_empty() {
        unmark(setup);
    }
}

/// The board nearest to the size that is asked for.
pub fn grid(setup: &Setup) -> Grid {
    let [width, height] =
        [setup.width, setup.height].map(|side| side.clamp(1, setup.game.longest_side()));
    Grid::new(width, height)
}
