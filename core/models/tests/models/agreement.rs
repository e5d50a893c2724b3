//! Random models and formulas give the oracle's answers, whichever way they are computed.

use crate::oracle::{Oracle, Set};
use crate::random::{self, FLAVOURS, Flavour, Formula, Values};
use crate::{check, request, seeds, verdicts, watch};
use fastrand::Rng;
use stepcheck_protocol::models::{Event, Order, Request, State};

pub fn values(state: &State) -> Values {
    std::array::from_fn(|index| state.0[index] as i32)
}

fn expected(oracle: &Oracle, formulas: &[Formula]) -> String {
    formulas
        .iter()
        .map(|formula| if oracle.initial.is_subset(&oracle.value(formula)) { 'T' } else { 'F' })
        .collect()
}

#[test]
fn verdicts_and_counts_agree_under_every_order() {
    for seed in seeds(0, 420) {
        let (rng, flavour) = (&mut Rng::with_seed(seed), FLAVOURS[seed as usize % FLAVOURS.len()]);
        let model = random::model(rng, flavour);
        let formulas: Vec<_> = (0..12).map(|_| random::formula(rng, 3)).collect();
        let source =
            model.text(&formulas.iter().map(|formula| formula.text("")).collect::<Vec<_>>());
        let order = [
            Order::Derived,
            Order::Declared,
            Order::Custom(vec!["Q.v4".into(), "P.Action".into()]),
        ];
        let report = check(&Request { order: order[rng.usize(..3)].clone(), ..request(&source) });
        let oracle = Oracle::new(&model);
        assert_eq!(report.states, Some(oracle.moves.len().to_string()), "seed {seed}\n{source}");
        assert_eq!(verdicts(&report), expected(&oracle, &formulas), "seed {seed}\n{source}");
    }
}

#[test]
fn the_last_step_shows_exactly_the_satisfying_states() {
    let mut compared = 0;
    for seed in seeds(1000, 300) {
        let (rng, flavour) = (&mut Rng::with_seed(seed), FLAVOURS[seed as usize % FLAVOURS.len()]);
        let (model, formula) = (random::model(rng, flavour), random::formula(rng, 3));
        let (_, events, report) = watch(&request(&model.text(&[formula.text("")])));
        let graph = events
            .iter()
            .find_map(|event| if let Event::Graph(graph) = event { Some(graph) } else { None });
        let last = events
            .iter()
            .rev()
            .find_map(|event| if let Event::Step(step) = event { Some(step) } else { None });
        let (step, expected) = (last.unwrap(), Oracle::new(&model).value(&formula));
        assert_eq!(step.iteration.states, expected.len().to_string(), "seed {seed}");
        let Some(graph) = graph else { continue };
        let members = graph.states.iter().zip(&step.members);
        let shown: Set = members
            .clone()
            .filter(|(_, inside)| **inside)
            .map(|(facts, _)| values(&facts.state))
            .collect();
        assert_eq!(shown, expected, "seed {seed}");
        for (facts, inside) in members.filter(|_| step.view.is_whole()) {
            let end = *step.view.path(&report.outline.bits(&facts.state)).last().unwrap();
            assert_eq!(
                step.view.node(end).unwrap().branches,
                stepcheck_protocol::fixpoint::Branches::Terminal(*inside)
            );
        }
        compared += 1;
    }
    assert!(compared > 200, "only {compared} models were small enough to draw");
}

/// A double negation keeps a tense from merging with its quantifier.
#[test]
fn the_tableau_agrees_with_ctl() {
    for seed in seeds(2000, 150) {
        let rng = &mut Rng::with_seed(seed);
        let model = random::model(rng, [Flavour::Plain, Flavour::Fair][seed as usize % 2]);
        let formulas: Vec<_> = (0..8).map(|_| random::formula(rng, 3)).collect();
        let source =
            model.text(&formulas.iter().map(|formula| formula.text("!!")).collect::<Vec<_>>());
        assert_eq!(
            verdicts(&check(&request(&source))),
            expected(&Oracle::new(&model), &formulas),
            "seed {seed}"
        );
    }
}
