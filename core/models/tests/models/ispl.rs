//! The corners of ISPL, its refusals and warnings, and the limits.

use crate::{check, request, verdicts};
use std::cell::Cell;
use stepcheck_models::ModelsEngine;
use stepcheck_protocol::fixpoint::Stop;
use stepcheck_protocol::models::{Caveat, Hazard, Order, Refusal, Request};
use stepcheck_protocol::{Deadline, Engine, Watch};

fn model(variables: &str, protocol: &str, evolution: &str, initial: &str, rest: &str) -> String {
    format!(
        "Agent P Vars: {variables} end Vars RedStates: x = 1; end RedStates Actions = {{a, b}};
         Protocol: {protocol} end Protocol Evolution: {evolution} end Evolution end Agent
         Evaluation zero if P.x = 0; end Evaluation InitStates {initial}; end InitStates {rest}"
    )
}

fn counter(protocol: &str, evolution: &str, formulas: &str) -> String {
    model("x : 0..2;", protocol, evolution, "P.x = 0", &format!("Formulae {formulas} end Formulae"))
}

#[test]
fn arithmetic_is_exact() {
    type Meaning = fn(f64, f64) -> bool;
    let cases: [(&str, Meaning); 7] = [
        ("P.x * P.y - 3 < P.x + P.y", |x, y| x * y - 3.0 < x + y),
        ("P.x / 2 = P.y", |x, y| x / 2.0 == y),
        ("P.x / P.y >= 1", |x, y| x / y >= 1.0),
        ("-P.x * P.x <= P.y * -4", |x, y| -x * x <= y * -4.0),
        ("P.x / 3 + P.y / -2 > 1 / 2", |x, y| 2.0 * x - 3.0 * y > 3.0),
        ("P.x <> 2 and P.y >= -9 and P.x < 40", |x, _| x != 2.0),
        ("(P.x > 0) ^ (P.y > 0) & ~(P.x = 3)", |x, y| (x > 0.0) ^ (y > 0.0 && x != 3.0)),
    ];
    for (condition, meaning) in cases {
        let pairs = (-5..=9).flat_map(|x| (-3..=2).map(move |y| (x, y)));
        let expected = pairs.filter(|&(x, y)| meaning(x.into(), y.into())).count();
        let report = check(&request(&model("x : -5..9; y : -3..2;", "", "", condition, "")));
        assert_eq!(report.states, Some(expected.to_string()), "{condition}");
    }
}

#[test]
fn wide_integers_are_cheap_and_counted_exactly() {
    let variables = "x : 0..2000000000; y : 0..2000000000; z : 0..2000000000;";
    let report = check(&request(&model(variables, "", "", "P.x + P.y = P.z", "")));
    assert_eq!(report.states.unwrap(), (2_000_000_001u128 * 2_000_000_002 / 2).to_string());
}

#[test]
fn enumerations_are_compared_by_name_from_either_side() {
    let variables = "x : 0..2; s : {u, v, w}; t : {w, u};";
    let report =
        check(&request(&model(variables, "", "", "P.x = 0 and P.s = P.t and !(u = P.t)", "")));
    assert_eq!(report.states.as_deref(), Some("1"));
}

#[test]
fn red_states_and_obligation() {
    let formulas = "P.GreenStates; AX P.RedStates; O(P, x != 1); O(P, zero);";
    assert_eq!(verdicts(&check(&request(&counter("", "x = x + 1 if x < 2;", formulas)))), "TTTF");
}

#[test]
fn a_dead_end_is_named_with_the_verdicts_that_it_decides() {
    let deadlock = counter("x < 2 : {a};", "x = x + 1 if true;", "AF false; EF x = 2;");
    let overflow = counter("", "x = x + 1 if true;", "<<P>> X <<P>> X <<P>> X zero; EF x = 2;");
    let hazards = [
        Hazard::Deadlock { agent: "P".into(), state: "x = 2".into() },
        Hazard::Overflow { variable: "P.x".into(), state: "x = 2".into() },
    ];
    for (source, hazard) in [deadlock, overflow].iter().zip(hazards) {
        let report = check(&Request { explain_all: true, ..request(source) });
        assert_eq!(verdicts(&report), "TT");
        assert_eq!(report.hazards[0].fact, hazard);
        assert_eq!(
            [0, 1].map(|index| report.verdicts[index].caveat),
            [Some(Caveat::DeadEnd), None]
        );
    }
}

#[test]
fn an_empty_fair_set_makes_every_verdict_vacuous() {
    let rest = "Fairness !zero; end Fairness Formulae false; end Formulae";
    let report = check(&request(&model("x : 0..2;", "", "", "P.x = 0", rest)));
    assert_eq!(report.hazards[0].fact, Hazard::NoFairInitialState);
    assert_eq!(
        (report.verdicts[0].holds, report.verdicts[0].caveat),
        (Ok(true), Some(Caveat::Vacuous))
    );
}

#[test]
fn under_fairness_a_coalition_wins_by_an_unfair_run() {
    let rest = "Fairness !zero; end Fairness Formulae <<>> F !zero; <<P>> G zero; EG zero; <<P>> F false; end Formulae";
    let source = model("x : 0..2;", "", "x = 1 if Action = a;", "P.x = 0", rest);
    assert_eq!(verdicts(&check(&request(&source))), "TTFT");
}

#[test]
fn refusals_point_at_their_cause() {
    let names = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
    for (evolution, place, expected) in [
        (
            "x = 1 if y = 0;",
            "y",
            Refusal::UnknownVariable { name: "y".into(), known: names(&["x", "Action"]) },
        ),
        (
            "x = 1 if Action = c;",
            "c",
            Refusal::UnknownValue {
                name: "c".into(),
                variable: "P.Action".into(),
                known: names(&["a", "b"]),
            },
        ),
        ("x = 3 if x = 0;", "3", Refusal::OutOfRange { variable: "x".into(), least: 0, most: 2 }),
        ("x = 1 if x + 1;", "x + 1", Refusal::NotACondition),
        ("x = 1 if x = 0\n x = 2 if x = 1;", "0", Refusal::MissingSemicolon),
        ("x < 1 if true;", "x < 1", Refusal::NotAnAssignment),
        ("x = 1 if x = 0；", "；", Refusal::StrayCharacter { found: "；".into() }),
    ] {
        let source = counter("", evolution, "");
        let refusal = ModelsEngine::start(&request(&source)).err().unwrap();
        assert_eq!((refusal.span.unwrap().text(&source), refusal.fact), (place, expected));
    }
}

#[test]
fn deep_nesting_is_refused() {
    let deep = counter("", &format!("x = 1 if {}true;", "(!".repeat(50_000)), "");
    assert!(matches!(
        ModelsEngine::start(&request(&deep)).err().unwrap().fact,
        Refusal::TooDeep { .. }
    ));
}

#[test]
fn running_out_of_nodes_gives_unknown() {
    let variables = "x : 0..1000000; y : 0..1000000;";
    let source = model(variables, "", "x = x * y if true;", "true", "Formulae zero; end Formulae");
    let report = check(&Request { order: Order::Declared, ..request(&source) });
    assert_eq!(
        (report.states, report.verdicts[0].holds.unwrap_err().stop),
        (None, Stop::OutOfNodes)
    );
}

#[test]
fn a_ring_of_agents_gets_an_order_that_keeps_it_small() {
    let agent = |index: usize| {
        let before = (index + 39) % 40;
        format!(
            "Agent P{index} Vars: token : boolean; end Vars Actions = {{pass, keep}};
             Protocol: token = true : {{pass, keep}}; Other : {{keep}}; end Protocol
             Evolution: token = true if P{before}.Action = pass; token = false if Action = pass;
             end Evolution end Agent "
        )
    };
    // Declared out of turn, so that the declared order is a bad one.
    let agents: String = (0..40).map(|place| agent(place * 17 % 40)).collect();
    let initial: String = (1..40).map(|index| format!(" and P{index}.token = false")).collect();
    let source = format!(
        "{agents} Evaluation end Evaluation InitStates P0.token = true{initial}; end InitStates"
    );
    let report = check(&request(&source));
    assert_eq!(report.states.as_deref(), Some("40"));
    assert!(report.cost.relation_nodes < 10_000, "{:?}", report.cost);
}

#[test]
fn running_out_of_time_gives_unknown_with_the_round() {
    let rest = "Formulae AF x = 9999; end Formulae";
    let source = model("x : 0..9999;", "", "x = x + 1 if x < 9999;", "true", rest);
    let looks = Cell::new(0);
    let deadline = Deadline::when(move || looks.replace(looks.get() + 1) > 500);
    let report =
        ModelsEngine::start(&request(&source)).unwrap().finish(&mut Watch::silent(deadline));
    let unknown = report.verdicts[0].holds.unwrap_err();
    assert_eq!((unknown.stop, unknown.while_building), (Stop::OutOfTime, false));
    assert!((400..500).contains(&unknown.round), "{unknown:?}");
}

#[test]
fn a_bad_first_guess_at_the_order_loses_the_race() {
    // Nothing ties the copies together but the initial condition, and they are declared apart.
    let declared =
        |name: &str| (0..24).map(|index| format!("{name}{index} : 0..1;")).collect::<String>();
    let (variables, sum) =
        (format!("x : 0..2; {} {}", declared("a"), declared("b")), |name: &str| {
            (0..24).map(|index| format!("{name}{index}")).collect::<Vec<_>>().join(" + ")
        });
    let evolution = format!("x = 1 if {} > 3; x = 2 if {} > 3;", sum("a"), sum("b"));
    let equal: String = (0..24).map(|index| format!(" and P.a{index} = P.b{index}")).collect();
    let report =
        check(&request(&model(&variables, "", &evolution, &format!("P.x = 0{equal}"), "")));
    assert!(report.states.is_some() && report.cost.reachable_nodes < 2_000, "{:?}", report.cost);
}
