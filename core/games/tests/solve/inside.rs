//! What the page is shown of a round, against sets that are worked out state by state.

use super::random::random_setup;
use super::{go, seeds};
use std::collections::BTreeSet;
use stepcheck_board::*;
use stepcheck_games::GamesEngine;
use stepcheck_protocol::games::*;
use stepcheck_protocol::{Deadline, Engine, Watch};

type States = BTreeSet<State>;

fn reachable(Record { rules, state, .. }: &Record) -> States {
    let (mut found, mut waiting) = (States::new(), vec![*state]);
    while let Some(state) = waiting.pop() {
        if found.insert(state) {
            waiting.extend(rules.moves(&state).into_iter().map(|(_, next)| next));
        }
    }
    found
}

fn matches(pattern: &Pattern, rules: &Rules, state: &State) -> bool {
    let stones = |state: &State| state.stones.map(|stones| stones & !pattern.free);
    stones(state) == stones(&pattern.example)
        && rules.outcome(state).is_some() == pattern.over
        && (pattern.over || state.turn == pattern.example.turn)
        && (!pattern.same_header || Header::of(state) == Header::of(&pattern.example))
}

/// The diagram accepts and counts exactly `set`, and each pattern lies within it.
fn assert_shows(view: &SetView, set: &States, all: &States, rules: &Rules) {
    let diagram = view.diagram.as_ref().unwrap();
    for state in all {
        let bit = |level: &Level| matches!(level.test, Test::Stone(point, side) if state.at(point) == Some(side));
        let bits: Vec<bool> = diagram.levels.iter().map(bit).collect();
        assert_eq!(diagram.trail(state, &bits).end, Target::Leaf(set.contains(state)));
    }
    let below = diagram.counts_below();
    let counted = diagram.entries.iter().map(|entry| diagram.count_from(0, entry.to, &below));
    assert_eq!((counted.sum::<u128>(), &view.states), (set.len() as u128, &set.len().to_string()));
    for index in (0..diagram.nodes.len() as u32).step_by(7) {
        assert!(diagram.trail_to(index).header.is_some());
    }
    assert!(diagram.nodes.iter().all(|node| (0.0..=1.0).contains(&node.x)));
    for pattern in &view.patterns.as_ref().unwrap().patterns {
        let matching: States =
            all.iter().copied().filter(|state| matches(pattern, rules, state)).collect();
        assert!(matching.is_subset(set));
        assert_eq!(pattern.states, matching.len().to_string());
    }
}

/// The engine after its run, with the arena and the rounds of `<<X>> F win`.
fn run(setup: Setup) -> (GamesEngine, Arena, Vec<stepcheck_protocol::fixpoint::Iteration>) {
    let request = Request { setup, method: Method::Bdd, ..Request::default() };
    let (mut engine, mut arena, mut rounds) =
        (GamesEngine::start(&request).unwrap(), None, Vec::new());
    let mut listen = |event| match event {
        Event::Arena(described) => arena = Some(described),
        Event::Round(round) => rounds.push(round),
        _ => {}
    };
    engine.finish(&mut Watch::listening(&mut listen, Deadline::never()));
    // The first step is the atom.
    (engine, arena.unwrap(), rounds.split_off(1))
}

fn ask(engine: &mut GamesEngine, query: Query) -> SetView {
    let Answer::Set(view) = engine.answer(&query, &Deadline::never()) else { panic!("{query:?}") };
    *view
}

#[test]
fn diagrams_patterns_and_preimages_are_the_sets_that_they_stand_for() {
    let random = seeds(25).map(|seed| random_setup(&mut fastrand::Rng::with_seed(seed), 5));
    for setup in random.chain([go(2, 2, 0.5)]) {
        let Ok(record) = setup.record() else { continue };
        let (rules, all) = (&record.rules, reachable(&record));
        if all.len() > 3000 {
            continue;
        }
        let select = |wanted: &dyn Fn(&State) -> bool| {
            all.iter().copied().filter(wanted).collect::<States>()
        };
        let (mut engine, arena, rounds) = run(setup);
        let mut set = select(&|state| rules.outcome(state) == Some(Outcome::Won(Side::X)));
        for iteration in rounds.iter().take(4) {
            let (node, round) = (iteration.node, iteration.round);
            let mut check = |part, set: &States| {
                assert_shows(&ask(&mut engine, Query::Set { node, round, part }), set, &all, rules)
            };
            if round > 0 {
                let leads_in = |state: &State, choice| {
                    rules.play(state, choice).is_ok_and(|next| set.contains(&next))
                };
                for &choice in &arena.moves {
                    check(Some(Part::Preimage(choice)), &select(&|state| leads_in(state, choice)));
                }
                let forced = select(&|state| {
                    let moves = rules.moves(state);
                    let into = moves.iter().filter(|(_, next)| set.contains(next)).count();
                    into > 0 && (state.turn == Side::X || into == moves.len())
                });
                for side in Side::BOTH {
                    check(
                        Some(Part::Turn(side)),
                        &select(&|state| forced.contains(state) && state.turn == side),
                    );
                }
                set.extend(forced);
                check(Some(Part::Pre), &set);
            }
            check(None, &set);
        }
    }
}

#[test]
fn a_node_is_new_only_if_the_round_before_lacks_it() {
    let (mut engine, _, rounds) = run(Setup::default());
    let mut before = BTreeSet::new();
    for iteration in &rounds {
        let view = ask(
            &mut engine,
            Query::Set { node: iteration.node, round: iteration.round, part: None },
        );
        let nodes = &view.diagram.unwrap().nodes;
        // All but the two leaves and the test of the turn.
        assert_eq!(nodes.len() as u32 + 3, iteration.nodes);
        assert!(
            nodes
                .iter()
                .all(|node| node.new == (iteration.round > 0 && !before.contains(&node.key)))
        );
        assert_eq!(nodes.iter().any(|node| node.new), iteration.round > 0 && !iteration.last);
        before = nodes.iter().map(|node| node.key).collect();
    }
}

#[test]
fn a_win_in_one_move_is_two_in_a_line_with_the_third_point_empty() {
    let (mut engine, _, rounds) = run(Setup::default());
    let view = ask(&mut engine, Query::Set { node: rounds[1].node, round: 1, part: None });
    let Patterns { patterns, wanted, covered } = view.patterns.unwrap();
    assert_eq!(wanted, covered);
    for Pattern { example, free, .. } in patterns {
        assert_eq!(example.stones.map(|stones| (stones & !free).count()), [2, 0]);
        assert_eq!(free.count(), 6);
    }
}
