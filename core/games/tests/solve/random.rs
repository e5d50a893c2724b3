//! Seeded random positions and formulas.

use crate::go;
use stepcheck_board::{Bits, Goal, Points, Record, Rules, Setup};

/// A position some random moves into a game, with at most `open` points that can change: k in a
/// row, Go, or life and death, the first and last on boards of any size.
pub fn random_setup(random: &mut fastrand::Rng, open: u8) -> Setup {
    let kind = random.u8(..4);
    let (width, height) = loop {
        let most = if kind < 2 { open } else { 7 };
        let (width, height) = (random.u8(1..=most.min(9)), random.u8(1..=most.min(9)));
        if kind >= 2 || (open / 2..=open).contains(&(width * height)) {
            break (width, height);
        }
    };
    let points = i32::from(width * height);
    let (mut setup, moves) = match kind {
        0 | 1 => (
            go(width, height, f64::from(random.i32(-2 * points..=2 * points)) / 2.0),
            random.i32(0..2 * points),
        ),
        2 => (go(width, height, 0.5), random.i32(points / 2..=2 * points)),
        _ => {
            let k = random.u8(width.min(height).max(2) - 1..=width.max(height).max(2));
            (
                Setup { width, height, k, ..Setup::default() },
                points - i32::from(open) + random.i32(-1..3),
            )
        }
    };
    let Record { rules, mut state, .. } = setup.record().unwrap();
    for _ in 0..moves {
        // Play on while there is a way to, and stop at a ko now and then.
        let options = rules.moves(&state);
        let lasting: Vec<_> =
            options.iter().filter(|(_, next)| rules.outcome(next).is_none()).collect();
        let Some(&(choice, next)) = random.choice(lasting).or(options.first()) else { break };
        setup.moves.push(choice.name(&rules.grid));
        state = next;
        if kind < 2 && state.ko.is_some() && random.bool() {
            break;
        }
    }
    if kind != 2 {
        return setup;
    }
    let (grid, stones) = (&rules.grid, state.occupied().points().collect::<Vec<_>>());
    let Some(target) = random.choice(stones) else { return random_setup(random, open) };
    let near = (0..random.u8(1..4)).fold(Points::only(target), |near, _| near | grid.beside(near));
    let setup = Setup {
        position: state.rows(grid),
        to_move: Some(state.turn),
        moves: Vec::new(),
        target: Some(grid.name(target)),
        region: near
            .points()
            .filter(|_| random.u8(..8) > 0)
            .map(|point| grid.name(point))
            .collect(),
        ..setup
    };
    let changing = setup.record().unwrap().rules.playable.count();
    if changing <= open.into() { setup } else { random_setup(random, open) }
}

/// Nested claims about either side, which name points and margins.
pub fn random_formula(random: &mut fastrand::Rng, rules: &Rules, depth: u32) -> String {
    if depth == 0 {
        let point = rules.grid.name(random.u16(..rules.grid.size()));
        return match random.u8(..4) {
            0 => format!("{}({point})", random.choice(["black", "white", "empty"]).unwrap()),
            1 if matches!(rules.goal, Goal::Area { .. }) => {
                format!("margin > {}", random.i8(-3..3))
            }
            _ => {
                random.choice(["X.win", "O.win", "draw", "over", "!over", "X.turn"]).unwrap().into()
            }
        };
    }
    let who = random.choice(["<<X>>", "<<O>>", "<<X, O>>", "A", "E", "!<<X>>"]).unwrap();
    let [one, other] = [depth - 1, 0].map(|depth| random_formula(random, rules, depth));
    match random.choice(["X", "F", "G", "U"]).unwrap() {
        "U" => format!("{who}(!{other} U {one})"),
        tense => format!("{who} {tense} ({one} {} {other})", random.choice(["and", "or"]).unwrap()),
    }
}
