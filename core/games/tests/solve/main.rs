//! Every engine against backward induction and against each other.

mod inside;
mod life;
mod random;

use random::{random_formula, random_setup};
use std::collections::{BTreeSet, HashMap};
use stepcheck_board::*;
use stepcheck_games::{GamesEngine, legal_boards};
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::games::{Event, Method, Report, Request, Winner};
use stepcheck_protocol::{Deadline, Engine, Watch};

fn solve(request: Request) -> Report {
    GamesEngine::start(&request).unwrap().finish(&mut Watch::silent(Deadline::never()))
}

/// Runs as the page does.
fn watch(request: Request) -> (Vec<Event>, Report) {
    let (mut engine, mut events) = (GamesEngine::start(&request).unwrap(), Vec::new());
    let report =
        engine.finish(&mut Watch::listening(&mut |event| events.push(event), Deadline::never()));
    (events, report)
}

fn go(width: u8, height: u8, komi: f64) -> Setup {
    Setup { game: Game::Go, width, height, komi, ..Setup::default() }
}

/// `count` seeds, or with `STEPCHECK_ROUNDS=N` that many times more.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("STEPCHECK_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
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
    for seed in seeds(80) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let setup = random_setup(random, 7);
        let record = setup.record().unwrap();
        let (winner, distance, states) = oracle(&record);
        let source = random_formula(random, &record.rules, 2);
        let answers = [Method::Explicit, Method::Bdd, Method::Quotient].map(|method| {
            let (setup, source, symmetry) = (setup.clone(), source.clone(), random.u8(..4) > 0);
            // Legal boards are counted over the whole of a board, however little of it is in play.
            let count = record.rules.grid.size() < 16 || !record.rules.is_go();
            let request = Request {
                setup,
                source,
                method,
                symmetry,
                count,
                explain: true,
                persevere: true,
                opponent: None,
            };
            let Report { solution, states: counted, classes, .. } =
                if random.bool() { solve(request) } else { watch(request).1 };
            let expected = (winner, distance, count.then(|| states.to_string()));
            assert_eq!(
                (solution.value.winner, solution.value.moves, counted),
                expected,
                "{method}, seed {seed}"
            );
            (solution.holds.unwrap(), solution.moves, solution.margins, classes)
        });
        assert!(answers.iter().all(|answer| *answer == answers[0]), "seed {seed}: {answers:?}");
    }
}

#[test]
fn the_proof_search_agrees_with_the_automaton() {
    let mut seen = BTreeSet::new();
    for seed in seeds(300) {
        let setup =
            random_setup(&mut fastrand::Rng::with_seed(seed), if seed % 4 == 0 { 10 } else { 8 });
        let [whole, searched] = [Method::Explicit, Method::Search].map(|method| {
            solve(Request {
                setup: setup.clone(),
                method,
                explain: seed % 4 == 1,
                ..Request::default()
            })
            .solution
        });
        assert!(searched.searched && !whole.searched);
        assert_eq!(searched.value.winner, whole.value.winner, "seed {seed}: {setup:?}");
        for ((_, hint), (_, value)) in searched.moves.iter().zip(&whole.moves) {
            assert!([Winner::Unknown, value.winner].contains(&hint.winner), "seed {seed}");
        }
        seen.insert(whole.value.winner.to_string());
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn the_searchs_move_wins_against_any_replies() {
    let mut played = 0;
    for seed in seeds(200) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut setup = random_setup(random, 9);
        let search = |setup: &Setup| {
            let (setup, method) = (setup.clone(), Method::Search);
            solve(Request { setup, method, explain: true, ..Request::default() }).solution
        };
        let Some(winner) = search(&setup).value.winner.side() else { continue };
        let Record { rules, mut state, .. } = setup.record().unwrap();
        let start = setup.moves.len();
        while let Some((reply, _)) = random.choice(rules.moves(&state)) {
            let choice = if state.turn == winner { search(&setup).line[0] } else { reply };
            state = rules.play(&state, choice).unwrap();
            setup.play(choice.name(&rules.grid));
            assert!(setup.moves.len() < start + 100, "seed {seed}: {setup:?}");
            played += 1;
        }
        assert_eq!(rules.outcome(&state), Some(Outcome::Won(winner)), "seed {seed}");
    }
    assert!(played > 300, "{played}");
}

#[test]
fn a_listener_hears_the_winner_before_the_game_is_built() {
    let setup = Setup { width: 4, height: 3, ..Setup::default() };
    let (events, report) = watch(Request { setup, ..Request::default() });
    let Event::Solved(first) = &events[1] else { panic!("{:?}", events[1]) };
    assert_eq!((first.value.winner, first.value.moves), (Winner::First, None));
    assert_eq!((report.solution.value.moves, report.confirmed), (Some(7), true));
}

#[test]
fn every_method_works_in_slices() {
    for method in [Method::Explicit, Method::Bdd, Method::Search] {
        let request = Request {
            setup: go(if method == Method::Search { 5 } else { 4 }, 4, 0.5),
            method,
            symmetry: false,
            persevere: true,
            ..Request::default()
        };
        let mut engine = GamesEngine::start(&request).unwrap();
        assert!((0..8).all(|_| engine.advance(&mut Watch::silent(Deadline::never())).is_none()));
        let report = engine.finish(&mut Watch::silent(Deadline::when(|| true)));
        assert_eq!(report.stop, Some(Stop::OutOfTime));
    }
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
    let (events, report) = watch(Request::default());
    let states = |event| if let Event::Round(round) = event { Some(round.states) } else { None };
    let rounds: Vec<String> = events.into_iter().filter_map(states).collect();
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
