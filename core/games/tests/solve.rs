use std::collections::{BTreeSet, HashMap};
use stepcheck_board::*;
use stepcheck_games::{GamesEngine, legal_boards};
use stepcheck_protocol::games::{Event, Method, Report, Request, Winner};
use stepcheck_protocol::{Deadline, Engine, Watch};

fn solve(request: Request) -> Report {
    GamesEngine::start(&request).unwrap().finish(&mut Watch::silent(Deadline::never()))
}

fn go(width: u8, height: u8, komi: f64) -> Setup {
    Setup { game: Game::Go, width, height, komi, ..Setup::default() }
}

/// A position some random moves into a small game: k in a row, Go, or life and death.
fn random_setup(random: &mut fastrand::Rng) -> Setup {
    let (width, height) = random.choice([(2, 2), (3, 2), (2, 3), (5, 1), (4, 2)]).unwrap();
    let mut setup = match random.u8(..3) {
        0 => Setup { width: random.u8(2..=4), height: 3, k: random.u8(2..=4), ..Setup::default() },
        _ => go(width, height, f64::from(random.i8(-12..=12)) / 2.0),
    };
    for _ in 0..random.usize(3..9) {
        let Record { rules, state, .. } = setup.record().unwrap();
        setup
            .moves
            .extend(random.choice(rules.moves(&state)).map(|(choice, _)| choice.name(&rules.grid)));
    }
    let Record { rules: Rules { grid, .. }, state, .. } = setup.record().unwrap();
    if let Some(target) =
        state.occupied().first().filter(|_| setup.game == Game::Go && random.bool())
    {
        let region = grid
            .all
            .points()
            .filter(|_| random.u8(..5) > 0)
            .map(|point| grid.name(point))
            .collect();
        return Setup {
            position: state.rows(&grid),
            to_move: Some(state.turn),
            moves: vec![],
            target: Some(grid.name(target)),
            region,
            ..setup
        };
    }
    setup
}

/// The winner and the distance, by plain backward induction; and the number of states.
fn oracle(Record { rules, state: start, .. }: &Record) -> (Winner, Option<u32>, usize) {
    let (mut graph, mut waiting) = (HashMap::new(), vec![*start]);
    while let Some(state) = waiting.pop() {
        graph.entry(state).or_insert_with(|| {
            let successors: Vec<State> =
                rules.moves(&state).into_iter().map(|(_, next)| next).collect();
            waiting.extend(&successors);
            successors
        });
    }
    for side in Side::BOTH {
        let mut won: BTreeSet<State> = graph
            .keys()
            .copied()
            .filter(|state| rules.outcome(state) == Some(Outcome::Won(side)))
            .collect();
        for distance in 0.. {
            if won.contains(start) {
                return (Winner::of(side), Some(distance), graph.len());
            }
            let forced = |(state, next): &(&State, &Vec<State>)| {
                let winning = next.iter().filter(|next| won.contains(next)).count();
                !won.contains(state) && winning > 0 && (state.turn == side || winning == next.len())
            };
            let gained: Vec<State> = graph.iter().filter(forced).map(|(state, _)| *state).collect();
            if gained.is_empty() {
                break;
            }
            won.extend(gained);
        }
    }
    (Winner::Neither, None, graph.len())
}

#[test]
fn every_engine_agrees_with_backward_induction() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let setup = random_setup(&mut random);
        let (winner, distance, states) = oracle(&setup.record().unwrap());
        let mut classes = BTreeSet::new();
        for method in [Method::Explicit, Method::Bdd, Method::Quotient] {
            let report = solve(Request {
                setup: setup.clone(),
                method,
                count: true,
                explain: true,
                ..Request::default()
            });
            let value = report.solution.value;
            assert_eq!(
                (value.winner, value.moves, report.states),
                (winner, distance, Some(states.to_string())),
                "{method} {setup:?}"
            );
            classes.insert(report.classes.unwrap());
        }
        assert_eq!(classes.len(), 1, "{setup:?}");
    }
}

#[test]
fn the_proof_search_agrees_with_the_automaton() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(8), BTreeSet::new());
    for round in 0..400 {
        let mut setup = random_setup(&mut random);
        if round % 8 == 0 {
            setup =
                Setup { moves: vec![["a1", "b1", "b2"][round % 3].into()], ..go(3, 3, setup.komi) };
        }
        let [whole, searched] = [Method::Explicit, Method::Search].map(|method| {
            solve(Request { setup: setup.clone(), method, ..Request::default() }).solution
        });
        assert!(searched.searched && !whole.searched);
        assert_eq!(searched.value.winner, whole.value.winner, "{setup:?}");
        seen.insert(whole.value.winner.to_string());
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn legal_boards_match_tromps_counts() {
    for (width, height, count) in [
        (2, 2, 57u64),
        (3, 3, 12_675),
        (4, 3, 321_689),
        (4, 4, 24_318_165),
        (5, 4, 1_840_058_693),
        (5, 5, 414_295_148_741),
    ] {
        assert_eq!(legal_boards(width, height, &Deadline::never()), Ok(count.into()));
    }
}

#[test]
fn margins_are_an_interval_where_a_side_can_cycle() {
    for (width, height, margins) in
        [(2, 2, (-4, 4)), (3, 2, (-6, 6)), (4, 2, (8, 8)), (3, 3, (9, 9))]
    {
        let report =
            solve(Request { setup: go(width, height, 0.5), explain: true, ..Request::default() });
        assert_eq!(report.solution.margins, Some(margins));
    }
}

#[test]
fn a_formula_that_names_a_point_keeps_only_the_symmetries_that_fix_it() {
    let formulas = [
        ("<<X>> X black(a1)", true),
        ("<<O>> F white(b2)", false),
        ("<<X>> G not lose and <<O>> G not lose", true),
        ("EF (draw and black(b1) and white(b3))", true),
    ];
    for (source, holds) in formulas {
        for method in [Method::Explicit, Method::Bdd, Method::Quotient] {
            assert_eq!(
                solve(Request { source: source.into(), method, ..Request::default() })
                    .solution
                    .holds,
                Some(holds),
                "{source} {method}"
            );
        }
    }
    let held =
        |source: &str| solve(Request { source: source.into(), ..Request::default() }).cost.states;
    assert_eq!([held("EF black(b2)"), held("EF (black(a1) and black(b1))")], ["765", "5478"]);
}

#[test]
fn a_listener_gets_textbook_rounds_that_both_engines_confirm() {
    let mut rounds = Vec::new();
    let mut listener = |event| {
        if let Event::Round(round) = event {
            rounds.push(round.states);
        }
    };
    let report = GamesEngine::start(&Request::default())
        .unwrap()
        .finish(&mut Watch::listening(&mut listener, Deadline::never()));
    assert!(report.confirmed);
    // X wins 626 of the finished games, and can force a win in 2,936 states.
    assert_eq!((rounds[0].as_str(), rounds.last().unwrap().as_str()), ("626", "2936"));
}

#[test]
fn a_deadline_gives_unknown() {
    for method in [Method::Explicit, Method::Bdd, Method::Search] {
        let request = Request {
            setup: go(9, 9, 0.5),
            method,
            persevere: true,
            count: true,
            ..Request::default()
        };
        let report = GamesEngine::start(&request)
            .unwrap()
            .finish(&mut Watch::silent(Deadline::when(|| true)));
        assert_eq!((report.solution.value.winner, report.states), (Winner::Unknown, None));
    }
}
