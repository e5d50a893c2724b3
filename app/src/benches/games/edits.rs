//! What the set-up tools do to a game's description.

use stepcheck_board::{Bits, Game, Grid, MAX_SIDE, Point, Setup, Side, State};

pub fn clear(setup: &mut Setup) {
    let Setup { game, width, height, k, komi, .. } = *setup;
    *setup = Setup { game, width, height, k, komi, ..Setup::default() };
}

/// Makes `state` the starting position.
pub fn restart(setup: &mut Setup, grid: &Grid, state: State) {
    (setup.position, setup.moves) = (state.rows(grid), Vec::new());
    setup.to_move = (setup.game == Game::Go).then_some(state.turn);
}

/// Goes round empty, X and O.
pub fn set_up(setup: &mut Setup, grid: &Grid, mut state: State, point: Point) {
    state.set(
        point,
        state.at(point).map_or(Some(Side::X), |side| (side == Side::X).then_some(Side::O)),
    );
    restart(setup, grid, state);
}

/// A stone becomes the target, and an empty point joins the region; a second click undoes either.
pub fn mark(setup: &mut Setup, grid: &Grid, state: State, point: Point) {
    let name = grid.name(point);
    restart(setup, grid, state);
    if state.at(point).is_some() {
        setup.target = (setup.target.as_ref() != Some(&name)).then_some(name);
    } else if setup.region.extract_if(.., |marked| *marked == name).count() == 0 {
        setup.region.push(name);
    }
}

/// Carries the stones over to the setup's new size. They keep their names, where those still exist.
pub fn resize(setup: &mut Setup, old: &Grid, state: State) {
    let grid: Grid = Grid::new(setup.width.clamp(1, MAX_SIDE), setup.height.clamp(1, MAX_SIDE));
    let mut moved = State { turn: state.turn, ..State::default() };
    grid.all.points().for_each(|point| {
        moved.set(point, old.named(&grid.name(point)).and_then(|point| state.at(point)))
    });
    restart(setup, &grid, moved);
    setup.region.retain(|name| grid.named(name).is_some());
    setup.target.take_if(|name| grid.named(name).is_none());
}
