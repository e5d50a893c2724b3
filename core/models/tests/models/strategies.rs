//! The engine's play wins against every opponent, by the oracle's rules.

use crate::agreement::values;
use crate::oracle::{Oracle, agree};
use crate::random::{self, Actions, Flavour, Formula, GROUPS, Values, Who};
use crate::{check, request, seeds, watch};
use fastrand::Rng;
use std::collections::BTreeSet;
use stepcheck_models::ModelsEngine;
use stepcheck_protocol::models::{Answer, Position, Query, Request, Role, State, Trace, Turn};
use stepcheck_protocol::{Deadline, Engine};

fn actions(indices: &[u32]) -> Actions {
    std::array::from_fn(|agent| indices[agent] as usize)
}

/// Every position that play can reach, with the indices of those that follow it.
struct Plays(Vec<(Position, Vec<usize>)>);

impl Plays {
    fn from(start: Position, mut follow: impl FnMut(&Position) -> Vec<Position>) -> Self {
        let (mut plays, mut done) = (vec![(start, Vec::new())], 0);
        while done < plays.len() {
            for next in follow(&plays[done].0) {
                let known = plays.iter().position(|(position, _)| *position == next);
                let index = known.unwrap_or(plays.len());
                plays[done].1.push(index);
                plays.extend(known.is_none().then_some((next, Vec::new())));
            }
            done += 1;
        }
        Self(plays)
    }

    /// The states of each strongly connected part with a cycle, among the states `within`.
    fn cycles(&self, within: impl Fn(&Values) -> bool) -> Vec<Vec<Values>> {
        let state = |index: &usize| values(&self.0[*index].0.state);
        let beyond = |start| {
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
            while let Some(index) = waiting.pop() {
                let (_, next): &(_, Vec<usize>) = &self.0[index];
                waiting
                    .extend(next.iter().filter(|next| within(&state(next)) && seen.insert(**next)));
            }
            seen
        };
        let beyond: Vec<BTreeSet<usize>> = (0..self.0.len()).map(beyond).collect();
        let part = |index: usize| {
            beyond[index]
                .iter()
                .filter(|&&other| beyond[other].contains(&index))
                .map(state)
                .collect()
        };
        (0..self.0.len()).filter(|index| beyond[*index].contains(index)).map(part).collect()
    }
}

/// The turn, after checking that it leaves the user's side every choice that the rules give it.
fn turn(engine: &mut ModelsEngine, oracle: &Oracle, group: usize, position: &Position) -> Turn {
    let Answer::Turn(turn) = engine.answer(&Query::Turn(position.clone()), &Deadline::never())
    else {
        panic!("no turn in {position:?}")
    };
    let state = values(&position.state);
    let moves = &oracle.moves[&state];
    let offered: Vec<(Actions, Values)> =
        turn.options.iter().map(|(joint, next)| (actions(joint), values(&next.state))).collect();
    for (joint, next) in &offered {
        assert!(moves.iter().any(|(legal, outcomes)| legal == joint && outcomes.contains(next)));
    }
    let is_offered = |next| offered.iter().any(|(_, other)| other == next);
    let is_answered = |joint| offered.iter().any(|(reply, _)| agree(GROUPS[group], joint, reply));
    assert!(match (turn.role, offered.first()) {
        _ if turn.abridged => true,
        (Role::Strategy, Some((chosen, _))) =>
            oracle.replies(group, &state, chosen).all(is_offered),
        (Role::Strategy, None) => {
            moves.iter().any(|(chosen, _)| oracle.replies(group, &state, chosen).next().is_none())
        }
        _ => moves.iter().all(|(joint, _)| is_answered(joint)),
    });
    turn
}

#[test]
fn strategies_and_counter_strategies_win_against_every_opponent() {
    let mut played = [[0; 2]; 2];
    for seed in seeds(3000, 400) {
        let rng = &mut Rng::with_seed(seed);
        let flavours = [Flavour::Plain, Flavour::Turns, Flavour::Fair, Flavour::FairWithDeadEnds];
        let model = random::model(rng, flavours[seed as usize % 4]);
        let (oracle, group) = (Oracle::new(&model), rng.usize(..GROUPS.len()));
        let [first, last] = [(); 2].map(|()| Box::new(random::formula(rng, 0)));
        let (mut hold, goal, who) = (oracle.value(&first), oracle.value(&last), Who::Group(group));
        let formula = match rng.u32(..3) {
            0 => Formula::Always(who, first),
            1 => Formula::Until(who, Some(first), last),
            _ => {
                hold = oracle.fair.clone();
                Formula::Until(who, None, last)
            }
        };
        let (winning, reaches) = (oracle.value(&formula), matches!(formula, Formula::Until(..)));
        let open = if reaches { &hold - &goal } else { hold.clone() };
        let (mut engine, _, report) = watch(&request(&model.text(&[formula.text("")])));
        for start in rng.choose_multiple(&open, 4) {
            let wins = winning.contains(start);
            let start = Position {
                node: Some(report.outline.formulas[0].root()),
                ..Position::free(State(start.map(|code| code as u32).into()))
            };
            let plays = Plays::from(start, |position| {
                let state = values(&position.state);
                if position.node.is_none() {
                    let achieved = reaches && goal.contains(&state);
                    assert!(achieved == wins && !open.contains(&state), "seed {seed}");
                    return Vec::new();
                }
                let turn = turn(&mut engine, &oracle, group, position);
                assert_eq!(turn.role, if wins { Role::Strategy } else { Role::Counter });
                let next: Vec<Position> = turn.options.into_iter().map(|(_, next)| next).collect();
                // Once the formula is lost, only an unfair run can save the coalition.
                let lost = position.stalling || !open.contains(&state);
                assert!(!lost || next.iter().all(|next| next.stalling && next.node.is_some()));
                next
            });
            let conditions = &model.fairness;
            let sound = match (reaches, wins) {
                (true, true) => {
                    !plays.cycles(|_| true).iter().any(|part| oracle.is_fair(part.iter()))
                }
                (true, false) => conditions
                    .iter()
                    .all(|&index| plays.cycles(|state| !oracle.labels(state)[index]).is_empty()),
                (false, _) => wins || plays.cycles(|_| true).is_empty(),
            };
            assert!(sound, "seed {seed}: the opponent wins by going round for ever");
            played[usize::from(conditions.is_empty())][usize::from(wins)] += 1;
        }
    }
    assert!(played.as_flattened().iter().all(|&count| count > 30), "{played:?}");
}

/// The states of a lasso and where its loop begins, after checking that it is a fair run.
fn replayed(oracle: &Oracle, trace: &Trace) -> (Vec<Values>, usize) {
    let mut states: Vec<Values> = trace.states().map(values).collect();
    assert!(oracle.initial.contains(&states[0]));
    for (pair, step) in states.windows(2).zip(&trace.steps) {
        let legal = |(joint, next): &(Actions, Vec<Values>)| {
            *joint == actions(&step.actions) && next.contains(&pair[1])
        };
        assert!(oracle.moves[&pair[0]].iter().any(legal));
    }
    let back = trace.loops_to.expect("the counterexample is a lasso") as usize;
    assert_eq!(states.pop(), Some(states[back]));
    assert!(oracle.is_fair(states[back..].iter()));
    (states, back)
}

/// A false formula of LTL fails on its counterexample, and a true one holds on random fair runs.
#[test]
fn path_formulas_are_as_their_runs_say() {
    let mut runs = [0, 0];
    for seed in seeds(4000, 200) {
        let rng = &mut Rng::with_seed(seed);
        let model = random::model(rng, random::FLAVOURS[seed as usize % 4]);
        let oracle = Oracle::new(&model);
        let mut paths: Vec<_> = (0..5).map(|_| random::path(rng, 3)).collect();
        let mut texts: Vec<_> =
            paths.iter().map(|path| format!("LTL G true and {}", path.text())).collect();
        if !model.fairness.is_empty() {
            paths.push(random::Path::Apply("F", vec![random::Path::Proposition(2)]));
            texts.push("AF p2".into());
        }
        let report = check(&Request { explain_all: true, ..request(&model.text(&texts)) });
        let mut walks = Vec::new();
        for &start in oracle.initial.iter().cycle().take(20) {
            let step = |&state: &Values| {
                rng.choice(oracle.successors(&state).copied().collect::<Vec<_>>())
            };
            let mut states: Vec<Values> =
                std::iter::successors(Some(start), step).take(12).collect();
            let last = states.pop();
            let back = states.iter().position(|state| Some(*state) == last);
            let back = back.filter(|&back| oracle.is_fair(states[back..].iter()));
            walks.extend(back.map(|back| (states, back)));
        }
        for (path, verdict) in paths.iter().zip(&report.verdicts) {
            let holds = verdict.holds.unwrap();
            let counterexample = || vec![replayed(&oracle, verdict.trace.as_ref().unwrap())];
            for (states, back) in if holds { walks.clone() } else { counterexample() } {
                let run: Vec<_> = states.iter().map(|state| oracle.labels(state)).collect();
                assert_eq!(path.holds(&run, back)[0], holds, "seed {seed}: {}", path.text());
                runs[usize::from(holds)] += 1;
            }
        }
    }
    assert!(runs.iter().all(|&count| count > 200), "{runs:?}");
}
