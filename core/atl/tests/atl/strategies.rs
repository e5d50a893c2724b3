//! The engine's play wins against every opponent, by the oracle's rules.

use crate::agreement::values;
use crate::oracle::{Oracle, Set, agree};
use crate::random::{self, Actions, Flavour, Formula, GROUPS, Values, Who};
use crate::{check, request, watch};
use fastrand::Rng;
use std::collections::BTreeMap;
use stepcheck_protocol::models::{Answer, Position, Query, Request, Role, State, Trace};
use stepcheck_protocol::{Deadline, Engine};

fn actions(indices: &[u32]) -> Actions {
    std::array::from_fn(|agent| indices[agent] as usize)
}

/// Whether some path of `steps` goes on for ever.
fn has_cycle(mut steps: BTreeMap<Values, Set>) -> bool {
    loop {
        let open: Set = steps.keys().copied().collect();
        steps.retain(|_, next| !next.is_disjoint(&open));
        if steps.len() == open.len() {
            return !open.is_empty();
        }
    }
}

#[test]
fn strategies_and_counter_strategies_win_against_every_opponent() {
    let mut turns = [0, 0];
    for seed in 3000..3300 {
        let rng = &mut Rng::with_seed(seed);
        let model = random::model(rng, [Flavour::Plain, Flavour::Turns][seed as usize % 2]);
        let (group, reaches) = (rng.usize(..GROUPS.len()), rng.bool());
        let operand = Box::new(random::formula(rng, true, 0));
        let oracle = Oracle::new(&model);
        let marked = oracle.value(&operand);
        let formula = match reaches {
            true => Formula::Until(Who::Group(group), None, operand),
            false => Formula::Always(Who::Group(group), operand),
        };
        let (mut engine, _, report) = watch(&request(&model.text(&[formula.text("")])));
        let winning = oracle.value(&formula);
        // The steps that remain possible once the side that races the clock plays as told.
        let mut racing = BTreeMap::new();
        for (state, moves) in
            oracle.moves.iter().filter(|(state, _)| marked.contains(*state) != reaches)
        {
            let position = Position {
                state: State(state.map(|value| value as u32).into()),
                node: Some(report.outline.formulas[0].root()),
                condition: 0,
                promises: Vec::new(),
            };
            let Answer::Turn(turn) = engine.answer(&Query::Turn(position), &Deadline::never())
            else {
                panic!()
            };
            let wins = winning.contains(state);
            assert_eq!(turn.role, if wins { Role::Strategy } else { Role::Counter });
            let offered: Vec<(Actions, Values)> = turn
                .options
                .iter()
                .map(|(joint, next)| (actions(joint), values(&next.state)))
                .collect();
            let next: Set = if wins {
                let replies =
                    moves.iter().filter(|(joint, _)| agree(GROUPS[group], joint, &offered[0].0));
                replies.flat_map(|(_, next)| next).copied().collect()
            } else {
                for (joint, next) in &offered {
                    assert!(
                        moves
                            .iter()
                            .any(|(legal, outcomes)| legal == joint && outcomes.contains(next))
                    );
                }
                let answered =
                    |joint| offered.iter().any(|(reply, _)| agree(GROUPS[group], joint, reply));
                assert!(
                    turn.abridged || moves.iter().all(|(joint, _)| answered(joint)),
                    "seed {seed}"
                );
                offered.iter().map(|(_, next)| *next).collect()
            };
            assert!(
                !next.is_empty() && next.iter().all(|next| winning.contains(next) == wins),
                "seed {seed}"
            );
            racing.extend((wins == reaches).then_some((*state, next)));
            turns[usize::from(wins)] += 1;
        }
        assert!(!has_cycle(racing), "seed {seed}: the opponent can stall for ever");
    }
    assert!(turns.iter().all(|&count| count > 300), "{turns:?}");
}

/// The states of the loop, after checking that the trace is a run of the model.
fn replayed(oracle: &Oracle, trace: &Trace) -> Vec<Values> {
    let states: Vec<Values> = trace.states().map(values).collect();
    assert!(oracle.initial.contains(&states[0]));
    for (pair, step) in states.windows(2).zip(&trace.steps) {
        let legal = |(joint, next): &(Actions, Vec<Values>)| {
            *joint == actions(&step.actions) && next.contains(&pair[1])
        };
        assert!(oracle.moves[&pair[0]].iter().any(legal));
    }
    let from = trace.loops_to.expect("the counterexample is a lasso") as usize;
    assert_eq!(states.last(), Some(&states[from]));
    states[from..].to_vec()
}

#[test]
fn counterexamples_to_liveness_are_fair_lassos() {
    let mut lassos = 0;
    for seed in 4000..4200 {
        let model = random::model(&mut Rng::with_seed(seed), Flavour::Fair);
        let formulas = ["AF p2", "G F p2", "LTL (G F p0) -> (F G !p2)"].map(String::from);
        let report = check(&Request { explain_all: true, ..request(&model.text(&formulas)) });
        let oracle = Oracle::new(&model);
        let meets = |cycle: &[Values], index| {
            cycle.iter().any(|state| oracle.value(&Formula::Proposition(index)).contains(state))
        };
        for (index, verdict) in
            report.verdicts.iter().enumerate().filter(|(_, verdict)| verdict.holds == Ok(false))
        {
            let cycle = replayed(&oracle, verdict.trace.as_ref().unwrap());
            assert!(
                model.fairness.iter().all(|&condition| meets(&cycle, condition)),
                "seed {seed}"
            );
            assert_eq!(meets(&cycle, 2), index == 2, "seed {seed}");
            lassos += 1;
        }
    }
    assert!(lassos > 100, "{lassos}");
}
