//! The fate of a group, and of each move, against backward induction on the whole game.

use crate::{go, seeds, solve};
use std::collections::{BTreeSet, HashMap, HashSet};
use stepcheck_board::*;
use stepcheck_protocol::games::{Dispute, Fate, Life, Method, Request};

fn study(setup: &Setup) -> Life {
    let (setup, method) = (setup.clone(), Method::Search);
    solve(Request { setup, method, explain: true, ..Request::default() }).life.unwrap()
}

/// A state, and the attacker's ko threats; below 0, the defender's.
type Node = (State<u64>, i8);

struct Oracle {
    rules: Rules<u64>,
    attacker: Side,
}

impl Oracle {
    fn fate(&self, state: State<u64>) -> Fate {
        let state = State { passes: 0, ..state };
        let games = [
            (Fate::Dead, -Fate::THREATS, false),
            (Fate::KoForAttacker, 0, false),
            (Fate::KoForDefender, Fate::THREATS, false),
            (Fate::Seki, Fate::THREATS, true),
        ];
        let mut won =
            games.into_iter().filter(|&(_, threats, eyes)| self.wins((state, threats), eyes));
        won.next().map_or(Fate::Alive, |(fate, ..)| fate)
    }

    fn successors(&self, (state, threats): Node, needs_eyes: bool) -> Vec<Node> {
        let attacks = state.turn == self.attacker;
        let has_threat = if attacks { threats > 0 } else { threats < 0 };
        let free = State { ko: state.ko.filter(|_| !has_threat), ..state };
        let step = |(choice, next): (Move, State<u64>)| match choice {
            Move::Place(point) if state.ko == Some(point) => (next, threats - threats.signum()),
            Move::Pass if next.passes == 2 && threats < 0 => (State { passes: 0, ..next }, 0),
            Move::Pass if needs_eyes && state.ko.is_some() => {
                (State { passes: 0, ..next }, threats)
            }
            _ => (next, threats),
        };
        self.rules.moves(&free).into_iter().map(step).collect()
    }

    /// Whether the attacker captures if the defender only ever passes.
    fn lacks_eyes(&self, state: State<u64>, seen: &mut HashSet<State<u64>>) -> bool {
        let state = State { turn: self.attacker, passes: 0, ko: None, ..state };
        self.rules.outcome(&state).is_some()
            || seen.insert(state)
                && self.rules.moves(&state).iter().any(|&(_, next)| self.lacks_eyes(next, seen))
    }

    fn wins(&self, start: Node, needs_eyes: bool) -> bool {
        let (mut graph, mut waiting) = (HashMap::new(), vec![start]);
        while let Some(node) = waiting.pop() {
            graph.entry(node).or_insert_with(|| {
                let successors = self.successors(node, needs_eyes);
                waiting.extend(&successors);
                successors
            });
        }
        let is_won = |&(state, _): &Node| match self.rules.outcome(&state) {
            Some(Outcome::Won(side)) if side == self.attacker => true,
            Some(_) => needs_eyes && self.lacks_eyes(state, &mut HashSet::new()),
            None => false,
        };
        let mut won: HashSet<Node> = graph.keys().copied().filter(is_won).collect();
        while !won.contains(&start) {
            graph.retain(|node, next| !won.contains(node) && !next.is_empty());
            let before = won.len();
            for (node, next) in &graph {
                let winning = next.iter().filter(|next| won.contains(next)).count();
                if winning == next.len() || winning > 0 && node.0.turn == self.attacker {
                    won.insert(*node);
                }
            }
            if won.len() == before {
                return false;
            }
        }
        true
    }
}

/// A ragged group on the bottom edge, inside a wall: on a small board, and on 19x19.
fn random_problem(random: &mut fastrand::Rng) -> [Setup; 2] {
    let (left, columns, rows) =
        (random.choice([0, 0, 2]).unwrap(), random.u8(3..7), random.u8(2..4));
    let (small, defender) = (Grid::<Points>::new(10, 6), random.choice(Side::BOTH).unwrap());
    let inside = Window { columns: left..left + columns, rows: 6 - rows..6 };
    let inside = Points::of(inside.points(&small));
    let wall = small.around(inside) & !inside;
    let mut state = State { turn: random.choice(Side::BOTH).unwrap(), ..State::default() };
    state.stones[defender.other() as usize] = wall;
    for point in inside.points() {
        let share = if small.beside(wall).has(point) { 8 } else { 2 };
        let other = (random.u8(..4) == 0).then_some(defender.other());
        state.set(point, if random.u8(..10) < share { Some(defender) } else { other });
    }
    let Some(target) = enclosure::main_stone(&small, &state, state.of(defender)) else {
        return random_problem(random);
    };
    let setups = [(10, 6), (19, 19)].map(|(width, height)| {
        let (mut setup, grid) = (go(width, height, 0.5), Grid::new(width, height));
        let stones = state.stones.map(|stones| grid.all_named(&small.names(stones)));
        setup.restart(&grid, State { stones, ..state });
        setup.aim_at(&small.name(target)).unwrap();
        setup
    });
    let chain = small.flood(Points::only(target), state.of(defender));
    match setups[0].record().map(|record| (record.rules.playable & !chain).count()) {
        Ok(4..=7) => setups,
        _ => random_problem(random),
    }
}

#[test]
fn fates_agree_with_backward_induction() {
    let mut met = BTreeSet::new();
    for seed in seeds(300) {
        let [small, large] = random_problem(&mut fastrand::Rng::with_seed(seed));
        let (Record { rules, state, .. }, whole) =
            (small.record().unwrap(), large.record().unwrap());
        let oracle = Oracle { rules: rules.cast(), attacker: rules.stake().unwrap().1.other() };
        let life = study(&large);
        assert_eq!(life.fate, oracle.fate(state.cast()), "seed {seed}: {small:?}");
        assert_eq!(life.tries.len(), rules.moves(&state).len(), "seed {seed}");
        for tried in &life.tries {
            // The line after a move is best play, so it keeps the fate.
            let mut state = state;
            for choice in [&tried.choice].into_iter().chain(tried.line.first()) {
                let choice = rules.named(&choice.name(&whole.rules.grid)).unwrap();
                state = rules.play(&State { passes: 0, ..state }, choice).unwrap();
                let expected = Some(oracle.fate(state.cast()));
                assert_eq!(tried.fate, expected, "seed {seed}, {choice:?}: {small:?}");
            }
            met.extend(tried.fate);
        }
    }
    assert_eq!(met.len(), 5);
}

/// White's group in the top left corner of a 19x19 board, and its right first moves.
fn answer(rows: &[&str], turn: Side) -> (Fate, String) {
    let rows = (0..19).map(|y| format!("{:.<19}", rows.get(y).unwrap_or(&"")));
    let position = rows.collect::<Vec<_>>().join("/");
    let mut setup = Setup { position, to_move: Some(turn), ..go(19, 19, 0.5) };
    let (grid, state) = setup.diagram().unwrap();
    setup.aim_at(&grid.name(enclosure::propose(&grid, &state).unwrap())).unwrap();
    let life = study(&setup);
    let right: Vec<_> = life.right_tries().map(|tried| tried.choice.name(&grid)).collect();
    (life.fate, right.join(" "))
}

#[test]
fn textbook_shapes_have_their_textbook_fates() {
    let straight_three = ["...OX", "OOOOX", "XXXXX"];
    assert_eq!(answer(&straight_three, Side::X), (Fate::Dead, "b19".into()));
    assert_eq!(answer(&straight_three, Side::O), (Fate::Alive, "b19".into()));
    let square_four = ["..OX", "..OX", "OOOX", "XXXX"];
    assert_eq!(answer(&square_four, Side::O), (Fate::Dead, String::new()));
    let bulky_five = ["...OX", "..OOX", "OOOXX", "XXXX"];
    assert_eq!(answer(&bulky_five, Side::X), (Fate::Dead, "b19".into()));
    // Six in the corner: dead with no outside liberty, a ko with one, and alive with two.
    let six = |last| ["...OX", "...OX", "OOOOX", last, "XXXXX"];
    assert_eq!(answer(&six("XXXXX"), Side::X), (Fate::Dead, "b18".into()));
    assert_eq!(answer(&six(".XXXX"), Side::X).1, "b19");
    assert_eq!(answer(&six("..XXX"), Side::X).0, Fate::Alive);
    let bent_four = ["XX.OX", "XOOOX", ".OXXX", "OOX", "XXX"];
    assert_eq!(answer(&bent_four, Side::O).0, Fate::Dead);
    let seki = ["O.XXX.OX", "OOOOOOOX", "XXXXXXXX"];
    assert_eq!(answer(&seki, Side::X), (Fate::Seki, "pass".into()));
}

#[test]
fn a_files_solution_is_checked_move_by_move() {
    let disputes = |variations: &str| {
        let text = format!("(;AW[ab:db][da]AB[ac:ec][ea:eb]{variations})");
        let life = study(&sgf::read(&text).unwrap());
        life.disputes().map(|it| (it.line.len(), it.dispute)).collect::<Vec<_>>()
    };
    assert_eq!(disputes("(;B[ba]C[RIGHT])(;B[aa];W[ba])"), []);
    assert_eq!(
        disputes("(;B[aa]C[Correct])(;B[ba]C[Wrong])"),
        [(1, Dispute::Fails(Fate::Alive)), (1, Dispute::Works)]
    );
    assert_eq!(disputes("(;B[aa];W[ba]C[Wrong])"), [(1, Dispute::Unlisted)]);
    assert_eq!(disputes(";B[ba];W[pp]"), [(2, Dispute::Outside)]);
}

#[test]
fn a_piece_of_the_wall_that_can_be_captured_is_part_of_the_fight() {
    // Black's three stones on the b line have two liberties, and White's on the c line have three.
    let race = "AB[ba:bc][ea:ec][cd:ed]AW[ca:cc][ac:ad][bd:be]TR[ca]PL[B]";
    // White can capture d19, but the eye there is false.
    let false_eye = "AB[da][eb][ac:ec]AW[ca][ab:db]PL[W]";
    for (text, fate) in [(race, Fate::Alive), (false_eye, Fate::Dead)] {
        assert_eq!(study(&sgf::read(&format!("(;{text})")).unwrap()).fate, fate, "{text}");
    }
}
