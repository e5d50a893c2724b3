//! Seeded formulas, against CaDiCaL and against truth tables. The engine itself asks varisat.

use crate::{request, rounds, solve};
use fastrand::Rng;
use std::io::Write;
use std::process::{Command, Stdio};
use stepcheck_protocol::sat::{
    ClauseState, Method, Request, Settings, Step, Stepped, Trail, Verdict,
};

fn every_mix() -> impl Iterator<Item = Settings> {
    (0..32).map(|bits: u8| Settings {
        method: if bits & 1 == 0 { Method::Cdcl } else { Method::Dpll },
        watched_literals: bits & 2 != 0,
        activity: bits & 4 != 0,
        restarts: bits & 8 != 0,
        false_first: bits & 16 != 0,
    })
}

/// Near the threshold, with some short clauses, repeated literals and tautologies.
fn dimacs(random: &mut Rng) -> String {
    let variables = random.i32(1..=18);
    let count = random.i32(2 * variables..=5 * variables);
    let mut text = format!("p cnf {variables} {count}\n");
    for _ in 0..count {
        let length = match random.u32(..2_000) {
            0 => 0,
            1..20 => 1,
            20..200 => 2,
            200..1_700 => 3,
            _ => 5,
        };
        for _ in 0..length {
            text += &format!("{} ", random.i32(1..=variables) * if random.bool() { 1 } else { -1 });
        }
        text += "0\n";
    }
    text
}

fn cadical_satisfies(dimacs: &str) -> bool {
    let mut command = Command::new("cadical");
    let mut child = command.arg("-q").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(dimacs.as_bytes()).unwrap();
    match child.wait().unwrap().code() {
        Some(10) => true,
        Some(20) => false,
        other => panic!("CaDiCaL ended with {other:?}"),
    }
}

#[test]
fn every_mix_of_switches_agrees_with_cadical_and_varisat() {
    let (mut answers, mut restarts) = ([0, 0], 0);
    for seed in 0..rounds(2_000) {
        let mut random = Rng::with_seed(seed);
        let source = dimacs(&mut random);
        let expected = cadical_satisfies(&source);
        answers[usize::from(expected)] += 1;
        let decisions = ["", "-1", "1 -1"][random.usize(..3)].to_owned();
        for settings in every_mix() {
            let request =
                Request { source: source.clone(), settings, decisions: decisions.clone() };
            let report = solve(&request).0;
            restarts += report.tally.expect("the textbook solver answers").restarts;
            match report.verdict {
                Verdict::Sat(_) if expected => {}
                Verdict::Unsat(Some(_)) if !expected => {}
                other => panic!("{other:?} for {request:?}"),
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 400) && restarts > 400, "{answers:?} {restarts}");
}

/// What each caption claims must be so on the trail at that step.
fn follow(Stepped { problem, search }: &Stepped) {
    let (mut clauses, mut trail) = (problem.clauses.clone(), Trail::new(problem.variables.len()));
    for step in &search.steps {
        let states = Vec::from_iter(clauses.iter().map(|clause| trail.state(clause)));
        let first_unit = states.iter().position(|state| matches!(state, ClauseState::Unit(_)));
        let first_false = states.iter().position(|&state| state == ClauseState::Conflicting);
        match *step {
            Step::Decide { .. } | Step::Restart | Step::Satisfied => {
                assert_eq!((first_unit, first_false), (None, None))
            }
            Step::Propagate { literal, clause } => {
                assert_eq!((first_unit, first_false), (Some(clause.index()), None));
                assert_eq!(states[clause.index()], ClauseState::Unit(literal));
            }
            Step::Conflict { clause } => assert_eq!(first_false, Some(clause.index())),
            Step::Watch { from, to, .. } => {
                assert!(trail.value(from) == Some(false) && trail.value(to) != Some(false))
            }
            Step::Learn { clause } => {
                let learnt = search.learnt[clause.index() - problem.clauses.len()].clone();
                assert_eq!(trail.state(&learnt), ClauseState::Conflicting);
                let current = learnt.iter().filter(|&&each| trail.level_of(each) == trail.level());
                assert_eq!(current.count(), 1);
                clauses.push(learnt);
            }
            Step::Backjump { level } => {
                let others = clauses.last().unwrap().iter().map(|&each| trail.level_of(each));
                assert_eq!(others.filter(|&own| own < trail.level()).max().unwrap_or(0), level);
            }
            _ => {}
        }
        trail.follow(step);
    }
}

#[test]
fn steps_are_the_textbooks_and_watches_change_only_the_visits() {
    let mut visits = [0, 0];
    for seed in 0..rounds(200) {
        let source = dimacs(&mut Rng::with_seed(1 << 32 | seed));
        for settings in every_mix().filter(|settings| !settings.watched_literals) {
            let [plain, watched] = [false, true].map(|watched_literals| {
                let settings = Settings { watched_literals, ..settings };
                let (report, stepped) = solve(&Request { settings, ..request(&source) });
                visits[usize::from(watched_literals)] += report.tally.unwrap().visits;
                follow(stepped.as_ref().unwrap());
                let mut steps = stepped.unwrap().search.steps.clone();
                steps.retain(|step| !matches!(step, Step::Watch { .. }));
                steps
            });
            assert_eq!(plain, watched, "{source}");
        }
    }
    assert!(visits[1] < visits[0], "{visits:?}");
}

/// A formula over a to d, and its truth table as 16 bits.
fn formula(random: &mut Rng, depth: u32) -> (String, u16) {
    if depth == 0 || random.u8(..6) == 0 {
        let leaves =
            [("a", 0xaaaa), ("b", 0xcccc), ("c", 0xf0f0), ("d", 0xff00), ("1", !0), ("0", 0)];
        let most = if random.u8(..8) == 0 { 6 } else { 4 };
        let (text, table) = leaves[random.usize(..most)];
        return (text.into(), table);
    }
    let [(a, left), (b, right), (c, third)] = [(); 3].map(|()| formula(random, depth - 1));
    match random.u8(..8) {
        0 => (format!("!{a}"), !left),
        1 => (format!("({a} & {b})"), left & right),
        2 => (format!("({a} | {b})"), left | right),
        3 => (format!("({a} -> {b})"), !left | right),
        4 => (format!("({a} <-> {b})"), !(left ^ right)),
        5 => (format!("({a} ^ {b} ^ {c})"), left ^ right ^ third),
        6 => (format!("({a} & {b} & {c})"), left & right & third),
        _ => (format!("({a} | {b} | {c})"), left | right | third),
    }
}

#[test]
fn the_clauses_of_a_formula_have_just_its_models() {
    for seed in 0..rounds(500) {
        let (text, table) = formula(&mut Rng::with_seed(seed), 3);
        let again = stepcheck_sat::read(&format!("{text}\n{text}")).unwrap().to_formula();
        for row in 0..16 {
            let sign = |bit: u8| if row >> bit & 1 == 1 { "" } else { "!" };
            let pins = format!("{}a\n{}b\n{}c\n{}d", sign(0), sign(1), sign(2), sign(3));
            let expected = if table >> row & 1 == 1 { "sat" } else { "unsat" };
            for text in [&text, &again] {
                let verdict = solve(&request(&format!("{text}\n{pins}"))).0.verdict;
                assert_eq!(verdict.to_string(), expected, "{text} with {pins}");
            }
        }
    }
}

#[test]
fn varisat_takes_over_what_is_too_long_or_too_large() {
    let (report, stepped) = solve(&Request {
        settings: Settings { method: Method::Dpll, ..Settings::default() },
        ..request("pigeons 9 8")
    });
    assert_eq!((report.verdict, report.tally), (Verdict::Unsat(None), None));
    assert_eq!(stepped.unwrap().search.steps.last(), Some(&Step::GaveUp));

    let chain: String = (1..30_000).map(|at| format!("-{at} {} 0\n", at + 1)).collect();
    let (report, stepped) = solve(&request(&format!("1 0\n{chain}")));
    assert_eq!((report.verdict, stepped), (Verdict::Sat(vec![true; 30_000]), None));
}
