//! Random runs of tokens, and damaged models, give a refusal that points into them or an answer.

use crate::{random, request, seeds};
use fastrand::Rng;
use stepcheck_bdd::BddsEngine;
use stepcheck_models::ModelsEngine;
use stepcheck_protocol::fixpoint::NodeId;
use stepcheck_protocol::models::{self, Answer, Event, Order, Query, SetRef};
use stepcheck_protocol::{Deadline, Engine, Span, Watch, bdds};
use strum::VariantArray;

const OPERANDS: &str = "p0 p1 p2 p0 p1 true 0 1 P.RedStates v0=1 P.v2<-1 中 a$ _ 〇 U A K CTL* x.y";
const PREFIXES: &str =
    "! ¬ AG EF EX AF A E X F G GF ∀ ◇ [] <g0> <<P,Q>> <<>> K(P, GCK(g2, O(Q, ( ( (";
const INFIXES: &str = "and or -> <-> ^ U U & | ∧";
const SCRAPS: &str =
    ") ( , ; < >> = -- - 2147483647 -2147483648 99999999999 .. { } LTL CTL* \0 \u{202e} é";

fn pick(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

/// Nearly a formula.
fn formula(rng: &mut Rng, prefixes: &'static str) -> String {
    let mut words = vec![["", "", "", "LTL", "CTL*"][rng.usize(..5)]];
    for index in 0..rng.u32(1..5) {
        words.extend((index > 0).then(|| pick(rng, INFIXES)));
        words.extend((0..rng.u32(..3)).map(|_| pick(rng, prefixes)));
        let operands = if rng.u32(..4) == 0 { OPERANDS } else { "p0 p1 p2" };
        words.push(pick(rng, operands));
        words.extend((rng.u32(..12) == 0).then(|| pick(rng, SCRAPS)));
    }
    let text = words.join(" ");
    text.clone() + &")".repeat(text.matches('(').count())
}

fn assert_within(span: Option<Span>, text: &str) {
    assert!(span.is_none_or(|span| text.get(span.range()).is_some()), "{span:?} in {text}");
}

#[test]
fn models_answer_every_query_or_refuse() {
    let mut checked = 0;
    for seed in seeds(0, 600) {
        let rng = &mut Rng::with_seed(seed);
        let whole = random::model(rng, random::FLAVOURS[seed as usize % 6]).text(&[]);
        let mut words: Vec<&str> = whole.split_inclusive([' ', '(', ')', ';', '.']).collect();
        for _ in 0..rng.i32(-1..3) {
            let (place, other) = (rng.usize(..words.len()), words[rng.usize(..words.len())]);
            words[place] = ["", other, pick(rng, SCRAPS)][rng.usize(..3)];
        }
        let names = (0..rng.u32(..4)).map(|_| pick(rng, "P.v2 Q.Action P.v2 . 中").into());
        let order = Order::Custom(names.collect());
        let request =
            models::Request { formula: formula(rng, PREFIXES), order, ..request(&words.concat()) };
        let mut engine = match ModelsEngine::start(&request) {
            Ok(engine) => engine,
            Err(refusal) => {
                assert_within(refusal.span, &request.source);
                continue;
            }
        };
        let (never, mut sets) = (Deadline::never(), Vec::new());
        let mut listener = |event| {
            if let Event::Step(step) = event {
                sets.push(SetRef { node: step.iteration.node, round: step.iteration.round });
            }
        };
        let report = engine.finish(&mut Watch::listening(&mut listener, never.clone()));
        assert_within(report.outline.formula_error.and_then(|error| error.span), &request.formula);
        let Some(verdict) = report.verdicts.first() else { continue };
        assert_eq!(verdict.holds, crate::check(&request).verdicts[0].holds, "seed {seed}");
        sets.push(SetRef { node: NodeId(rng.u32(..20)), round: rng.u32(..3) });
        let Answer::Starts(starts) = engine.answer(&Query::Starts { guided: true }, &never) else {
            panic!("seed {seed}")
        };
        let mut position = rng.choice(starts);
        for set in sets.into_iter().rev().take(8) {
            engine.answer(&Query::Pre(set), &never);
            let Some(here) = position else { break };
            engine.answer(&Query::Why { set, state: here.state.clone() }, &never);
            let Answer::Turn(turn) = engine.answer(&Query::Turn(here), &never) else {
                panic!("seed {seed}")
            };
            position = rng.choice(turn.options).map(|(_, next)| next);
        }
        checked += 1;
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn boolean_formulas_are_counted_as_their_tables_say_or_refused() {
    let mut counted = 0;
    for seed in seeds(0, 1500) {
        let rng = &mut Rng::with_seed(seed);
        let request = bdds::Request {
            source: formula(rng, "! ( ¬"),
            other: formula(rng, "! ( ¬"),
            task: *rng.choice(bdds::Task::VARIANTS).unwrap(),
            variable: pick(rng, OPERANDS).into(),
            order: (0..rng.u32(..5)).map(|_| pick(rng, OPERANDS).into()).collect(),
            ..bdds::Request::default()
        };
        let Ok(mut engine) = BddsEngine::start(&request) else { continue };
        let report = engine.finish(&mut Watch::listening(&mut drop, Deadline::never()));
        assert!(matches!(
            engine.answer(&bdds::Query::Dot, &Deadline::never()),
            bdds::Answer::Dot(_)
        ));
        let summary = report.result.unwrap();
        if let Some((_, column)) = summary.table.last() {
            assert_eq!(summary.models, column.iter().filter(|&&row| row).count().to_string());
            counted += 1;
        }
    }
    assert!(counted > 100, "{counted}");
}
