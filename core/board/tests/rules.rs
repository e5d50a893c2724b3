//! Random games against a naive flood-fill implementation of the rules, and against GNU Go.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};
use stepcheck_board::*;

fn go(width: u8, height: u8) -> Setup {
    Setup { game: Game::Go, width, height, ..Setup::default() }
}

type Cells = Vec<Vec<Option<Side>>>;
type Places = BTreeSet<(usize, usize)>;

fn chain_and_liberties(cells: &Cells, start: (usize, usize)) -> (Places, Places) {
    let (mut chain, mut liberties, mut waiting) = (Places::new(), Places::new(), vec![start]);
    while let Some((y, x)) = waiting.pop() {
        match cells.get(y).and_then(|row| row.get(x)) {
            Some(None) => drop(liberties.insert((y, x))),
            Some(&stone) if stone == cells[start.0][start.1] && chain.insert((y, x)) => {
                waiting.extend([
                    (y + 1, x),
                    (y.wrapping_sub(1), x),
                    (y, x + 1),
                    (y, x.wrapping_sub(1)),
                ]);
            }
            _ => {}
        }
    }
    (chain, liberties)
}

fn naive_play(grid: &Grid, state: &State, point: Point) -> Option<State> {
    let width = usize::from(grid.width);
    let stones: Vec<_> = grid.all.points().map(|point| state.at(point)).collect();
    let mut cells: Cells = stones.chunks(width).map(<[_]>::to_vec).collect();
    let place = |point: Point| (usize::from(point) / width, usize::from(point) % width);
    if state.at(point).is_some() || state.ko == Some(point) {
        return None;
    }
    cells[place(point).0][place(point).1] = Some(state.turn);
    let dead: Vec<Point> = state
        .of(state.turn.other())
        .points()
        .filter(|&stone| chain_and_liberties(&cells, place(stone)).1.is_empty())
        .collect();
    let mut next = State { turn: state.turn.other(), passes: 0, ..*state };
    next.set(point, Some(state.turn));
    for &stone in &dead {
        cells[place(stone).0][place(stone).1] = None;
        next.set(stone, None);
    }
    let (chain, liberties) = chain_and_liberties(&cells, place(point));
    next.ko = (dead.len() == 1 && chain.len() == 1 && liberties.len() == 1).then(|| dead[0]);
    (!liberties.is_empty()).then_some(next)
}

/// The states of a random game, each with the move made in it.
fn random_game(rules: &Rules, random: &mut fastrand::Rng, length: usize) -> Vec<(State, Move)> {
    let mut state = State::default();
    let turn = |_| {
        let moves: Vec<_> =
            rules.moves(&state).into_iter().filter(|(_, next)| next.passes < 2).collect();
        let (choice, next) = random.choice(moves)?;
        Some((std::mem::replace(&mut state, next), choice))
    };
    (0..length).map_while(turn).collect()
}

#[test]
fn every_move_agrees_with_flood_fill() {
    let (mut random, mut kos) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..60 {
        let rules = go(random.u8(1..=9), random.u8(1..=9)).record().unwrap().rules;
        for (state, _) in random_game(&rules, &mut random, 200) {
            kos += usize::from(state.ko.is_some());
            for point in rules.grid.all.points() {
                assert_eq!(
                    rules.play(&state, Move::Place(point)).ok(),
                    naive_play(&rules.grid, &state, point)
                );
            }
        }
    }
    assert!(kos > 20, "only {kos} kos were met");
}

#[test]
fn legality_and_captures_agree_with_gnu_go() {
    let (mut random, mut script, mut expected) =
        (fastrand::Rng::with_seed(2), String::new(), Vec::new());
    for side in [3, 4, 5, 7, 9, 13] {
        let rules = go(side, side).record().unwrap().rules;
        let names = |points: Points| {
            points.points().map(|point| rules.grid.name(point)).collect::<BTreeSet<_>>()
        };
        script += &format!("boardsize {side}\nclear_board\n");
        for (state, choice) in random_game(&rules, &mut random, 250) {
            let colour = if state.turn == Side::X { "black" } else { "white" };
            script += &format!(
                "1 list_stones black\n1 list_stones white\n1 all_legal {colour}\nplay {colour} {}\n",
                choice.name(&rules.grid)
            );
            let legal =
                Points::of(rules.moves(&state).iter().filter_map(|(choice, _)| choice.point()));
            expected.extend([state.of(Side::X), state.of(Side::O), legal].map(names));
        }
    }
    let program = std::env::var("GNUGO").unwrap_or_else(|_| "/usr/games/gnugo".into());
    let mut gnugo = Command::new(program)
        .args(["--mode", "gtp"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("`cargo xtask test` installs GNU Go");
    let mut input = gnugo.stdin.take().unwrap();
    std::thread::spawn(move || input.write_all(script.as_bytes()));
    let output =
        String::from_utf8(gnugo.wait_with_output().unwrap().stdout).unwrap().to_lowercase();
    let answers = output.lines().filter_map(|line| line.strip_prefix("=1"));
    let found: Vec<BTreeSet<String>> =
        answers.map(|line| line.split_whitespace().map(Into::into).collect()).collect();
    assert_eq!(found, expected);
}

#[test]
fn impossible_positions_are_refused_by_cause() {
    let mnk =
        |position: &str| Setup { position: position.into(), ..Setup::default() }.record().err();
    assert_eq!(mnk("XX./.../..."), Some(SetupError::StoneCounts { x: 2, o: 0 }));
    assert_eq!(mnk("XXX/OOO/..."), Some(SetupError::BothWon));
    assert_eq!(mnk("XXX/OO./O.."), Some(SetupError::PlayedOn { winner: Side::X }));
    assert_eq!(mnk("X../..."), Some(SetupError::RowCount { found: 2, height: 3 }));
    assert_eq!(mnk("X../.0./..."), Some(SetupError::BadStone { found: '0' }));
    assert_eq!(mnk("xxx/xoo/xoo"), None);
    let smothered = Setup { position: "XO./O../...".into(), ..go(3, 3) };
    assert_eq!(smothered.record().err(), Some(SetupError::NoLiberty { point: "a3".into() }));
}

#[test]
fn sgf_round_trips_and_reads_what_editors_write() {
    let moves = ["b2", "pass", "c1"].map(Into::into).to_vec();
    let setup = Setup {
        position: "X.../..O./....".into(),
        to_move: Some(Side::O),
        komi: -1.5,
        moves,
        ..go(4, 3)
    };
    assert_eq!(sgf::read(&sgf::write(&setup).unwrap()), Ok(setup));
    let edited =
        sgf::read("(;SZ[3]C[a <b>comment\\]]AB[aa:ba];W[cc](;B[tt];W[bb])(;B[bb]))").unwrap();
    let Record { rules, state, history } = edited.record().unwrap();
    assert_eq!((state.rows(&rules.grid).as_str(), history.len()), ("XX./.O./..O", 3));
    assert!(matches!(sgf::read("(;SZ[21])"), Err(SetupError::BadSize { width: 21, .. })));
    assert_eq!(sgf::read("(;SZ[3];B[aa"), Err(SetupError::SgfCutShort));
    assert_eq!(sgf::read("\n"), Err(SetupError::EmptySgf));
    assert!(matches!(sgf::read("(;SZ[3]\x1b[1mAB[aa])"), Err(SetupError::NotSgf { .. })));
}

#[test]
fn damaged_records_and_positions_are_refused_or_round_trip() {
    const SCRAPS: &str = "( ) ; [ ] [] : \\ AB[aa:cc] AE[zz] AW[bb] B[tt] W[ab] B[AZ] SZ[0] SZ[300] SZ[9:1] \
        KM[nan] KM[1e999] PL[W] TR[aa] SQ[aa:bb] GM[3] 中 \0 / X o . i1 j9 a0 pass";
    let scraps: Vec<&str> = SCRAPS.split_whitespace().collect();
    let rounds = std::env::var("STEPCHECK_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..2000 * rounds {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut setup = go(random.u8(1..=9), random.u8(1..=9));
        let rules = setup.record().unwrap().rules;
        let game = random_game(&rules, random, 12);
        setup.position = game.last().map(|(state, _)| state.rows(&rules.grid)).unwrap_or_default();
        let mut damage = |text: &str| {
            let mut pieces: Vec<&str> =
                text.split_inclusive([']', ';', '/', '.']).chain([""]).collect();
            for _ in 0..random.u8(1..4) {
                let (place, replaced) = (random.usize(..pieces.len()), random.usize(..2));
                pieces.splice(place..place + replaced, [scraps[random.usize(..scraps.len())]]);
            }
            pieces.concat()
        };
        let typed =
            Setup { position: damage(&setup.position), target: Some(damage("")), ..setup.clone() };
        for setup in [sgf::read(&damage(&sgf::write(&setup).unwrap())), Ok(typed)].iter().flatten()
        {
            let Ok(record) = setup.record() else { continue };
            let again = sgf::read(&sgf::write(setup).unwrap()).unwrap().record().unwrap();
            assert_eq!((again.rules, again.state), (record.rules, record.state), "seed {seed}");
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
    for deep in ["(".repeat(1_000_000), "(;".repeat(1_000_000), "(;".repeat(1_400)] {
        assert!(sgf::read(&deep).is_err());
    }
}
