//! A refutation, one resolution a step, with the clauses that it needs lit in the input.

use super::clauses::{self, Look, Paged};
use super::{Lights, Shown, lights};
use crate::draw::{Edge, Graph, Node};
use crate::frame::{Choice, Highlight, Pane, Question};
use std::collections::BTreeSet;
use std::rc::Rc;
use stepcheck_protocol::sat::{ClauseId, Literal, Premise, Problem, Refutation, Resolution};
use stepcheck_words::{Words, say};
use yew::prelude::*;

/// A longer refutation is drawn only around the step on show.
const DRAWN_WHOLE: usize = 12;
const DRAWN_NEARBY: usize = 2;
/// A clause is drawn in rows of this many literals, and cut short after so many rows.
const ROW_LITERALS: usize = 2;
const ROWS: usize = 5;
/// The most stretches of the input that are lit.
const LIT_SPANS: usize = 1_000;

/// Step 0 shows the core, and step n the line n - 1.
pub fn show(
    words: &Words,
    problem: &Rc<Problem>,
    proof: &Rc<Refutation>,
    step: usize,
    lights: &Lights,
) -> Shown {
    let line = step.checked_sub(1).map(|at| &proof.lines[at]);
    let premises = line.map_or(Vec::new(), |line| line.premises.to_vec());
    let given = premises
        .iter()
        .find_map(|&premise| if let Premise::Given(id) = premise { Some(id) } else { None });
    let row = {
        let (problem, proof, lights, core) =
            (problem.clone(), proof.clone(), lights.clone(), words.say("sat-in-core"));
        move |at: usize| {
            let id = ClauseId(at as u32);
            let is_core = proof.core.binary_search(&id).is_ok();
            let class = classes!(
                if is_core { "bad" } else { "done" },
                premises.contains(&Premise::Given(id)).then_some("current")
            );
            let state = if is_core { core.as_str() } else { "" };
            clauses::row(
                &problem,
                (id, &problem.clauses[at]),
                |_| Look::default(),
                state,
                class,
                &lights,
            )
        }
    };
    let focus = given.or(proof.core.first().copied()).map_or(0, ClauseId::index);
    let list = html! { <Paged count={problem.clauses.len()} {focus} {row} /> };
    let core = BTreeSet::from_iter(proof.core.iter().filter_map(|&id| lights::origin(problem, id)));
    let mut highlights = Vec::from_iter(
        core.into_iter().take(LIT_SPANS).map(|span| Highlight { span, class: "bad" }),
    );
    highlights.extend(lights.in_source(problem, given.and_then(|id| lights::origin(problem, id))));
    Shown {
        panes: vec![
            vec![Pane::new(words.say("sat-pane-clauses"), list).kept().width(0.6)],
            vec![
                Pane::new(words.say("sat-pane-evidence"), drawing(words, problem, proof, step))
                    .main(),
            ],
        ],
        caption: caption(words, problem, proof, step),
        highlights,
        question: question(words, problem, proof, step),
    }
}

/// A learnt clause keeps the name that it had in the search.
fn name(proof: &Refutation, premise: Premise) -> String {
    match premise {
        Premise::Given(id) => id.to_string(),
        Premise::Line(at) => {
            proof.lines[at as usize].learnt.map_or(format!("r{}", at + 1), |id| id.to_string())
        }
    }
}

fn caption(words: &Words, problem: &Problem, proof: &Refutation, step: usize) -> String {
    let Some(at) = step.checked_sub(1) else {
        let id = if proof.lines.is_empty() { "sat-core-given" } else { "sat-core" };
        return say!(words, id, core = proof.core.len(), count = problem.clauses.len());
    };
    let Resolution { premises: [left, right], pivot, resolvent, .. } = &proof.lines[at];
    say!(
        words,
        if resolvent.is_empty() { "sat-resolved-empty" } else { "sat-resolved" },
        left = name(proof, *left),
        right = name(proof, *right),
        pivot = problem.name(*pivot),
        name = name(proof, Premise::Line(at as u32)),
        clause = clauses::quoted(problem, resolvent),
    )
}

fn drawing(words: &Words, problem: &Problem, proof: &Refutation, step: usize) -> Html {
    let current = step.saturating_sub(1) as u32;
    let mut lines = Vec::from_iter(0..proof.lines.len() as u32);
    if lines.len() > DRAWN_WHOLE {
        let earlier = |&at: &u32| {
            let mut premises = proof.lines[at as usize].premises.into_iter();
            premises.find_map(|premise| {
                if let Premise::Line(earlier) = premise { Some(earlier) } else { None }
            })
        };
        lines = std::iter::successors(Some(current), earlier).take(DRAWN_NEARBY).collect();
    }
    let involved =
        |&at: &u32| proof.lines[at as usize].premises.into_iter().chain([Premise::Line(at)]);
    let first = proof.core.first().filter(|_| lines.is_empty()).map(|&id| Premise::Given(id));
    let drawn = Vec::from_iter(BTreeSet::from_iter(lines.iter().flat_map(involved).chain(first)));
    let place = |premise| drawn.partition_point(|&other| other < premise);
    let state = |at: u32| match at as usize + 1 {
        own if own > step => Some("hidden"),
        own => (own == step).then_some("current"),
    };
    let node = |&premise: &Premise| {
        let clause = proof.clause(premise, &problem.clauses);
        let is_used = step > 0 && proof.lines[current as usize].premises.contains(&premise);
        let state = if let Premise::Line(at) = premise { state(at) } else { None };
        Node {
            tag: name(proof, premise),
            class: classes!(state, is_used.then_some("path"), clause.is_empty().then_some("bad")),
            lines: rows(problem, clause),
            ..Node::default()
        }
    };
    let edges = lines.iter().flat_map(|&at| {
        let pivot = proof.lines[at as usize].pivot;
        let edge = move |premise| {
            let resolved = proof
                .clause(premise, &problem.clauses)
                .iter()
                .find(|each| each.variable() == pivot);
            Edge {
                label: resolved.map(|&literal| problem.show(literal)).unwrap_or_default(),
                class: classes!(state(at)),
                ..Edge::new(place(premise), place(Premise::Line(at)))
            }
        };
        proof.lines[at as usize].premises.map(edge)
    });
    html! {
        <Graph label={words.say("sat-stage-refutation")} nodes={Vec::from_iter(drawn.iter().map(node))} edges={Vec::from_iter(edges)}
            focus={(step > 0).then(|| place(Premise::Line(current)))} />
    }
}

fn rows(problem: &Problem, clause: &[Literal]) -> Vec<String> {
    if clause.len() <= ROW_LITERALS + 1 {
        return vec![problem.show_clause(clause)];
    }
    let row = |(at, literals)| match at {
        0 => problem.show_clause(literals),
        ROWS => "∨ …".into(),
        _ => format!("∨ {}", problem.show_clause(literals)),
    };
    clause.chunks(ROW_LITERALS).enumerate().take(ROWS + 1).map(row).collect()
}

/// The resolvent, among the slips of keeping the pivot and of dropping one side.
fn question(words: &Words, problem: &Problem, proof: &Refutation, step: usize) -> Option<Question> {
    let line = proof.lines.get(step).filter(|line| line.resolvent.len() <= 6)?;
    let [left, right] = line.premises.map(|premise| proof.clause(premise, &problem.clauses));
    let rest = |clause: &[Literal]| {
        Vec::from_iter(clause.iter().copied().filter(|each| each.variable() != line.pivot))
    };
    let with_pivot = |value| [&line.resolvent[..], &[line.pivot.literal(value)]].concat();
    let offered =
        [line.resolvent.clone(), rest(left), rest(right), with_pivot(true), with_pivot(false)];
    let offered = BTreeSet::from_iter(offered.map(BTreeSet::from_iter));
    let choice = |clause: &BTreeSet<Literal>| {
        let text = problem.show_clause(&Vec::from_iter(clause.iter().copied()));
        Choice::new(
            html! { <code>{ text }</code> },
            *clause == line.resolvent.iter().copied().collect(),
        )
    };
    Some(Question {
        prompt: say!(
            words,
            "sat-ask-resolvent",
            left = problem.show_clause(left),
            right = problem.show_clause(right)
        ),
        choices: offered.iter().map(choice).collect(),
        several: false,
        why: caption(words, problem, proof, step + 1),
    })
}
