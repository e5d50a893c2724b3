//! The last stage: a model is checked against every clause, or a refutation is walked.

use super::clauses::{self, Look, Paged};
use super::puzzle::Board;
use super::{Lights, Shown, lights, notice, refutation};
use crate::frame::{Choice, Pane, Question};
use std::rc::Rc;
use stepcheck_protocol::sat::{
    self, ClauseId, Literal, Problem, Report, Step, Stepped, Trail, Variable, Verdict,
};
use stepcheck_words::{Words, say};
use yew::prelude::*;

const LISTED_VALUES: usize = 120;

pub fn steps(stepped: Option<&Stepped>, report: &Report) -> usize {
    match (&report.verdict, stepped) {
        (Verdict::Sat(_), Some(stepped)) => stepped.problem.clauses.len() + 2,
        (Verdict::Unsat(Some(refutation)), Some(_)) => refutation.lines.len() + 1,
        _ => 1,
    }
}

pub fn show(
    words: &Words,
    stepped: Option<&Stepped>,
    report: &Report,
    step: usize,
    lights: &Lights,
) -> Shown {
    let title = || words.say("sat-stage-answer");
    let mut shown = match (&report.verdict, stepped) {
        (Verdict::Sat(model), Some(stepped)) => {
            check(words, &stepped.problem, report, model, step, lights)
        }
        (Verdict::Sat(model), None) => Shown {
            panes: vec![vec![values(words, report, model)]],
            caption: words.say("sat-model-unlisted"),
            ..Shown::default()
        },
        (Verdict::Unsat(Some(proof)), Some(stepped)) => {
            refutation::show(words, &stepped.problem, proof, step, lights)
        }
        (Verdict::Unsat(_), _) => notice(title(), words.say("sat-no-refutation")),
        (Verdict::Unknown(doubt), _) => notice(title(), words.fact(doubt)),
    };
    shown.panes.iter_mut().flatten().for_each(|pane| *pane = std::mem::take(pane).spoiler());
    shown
}

/// Step 0 gives the model, then each clause has a step, and the last sums up.
fn check(
    words: &Words,
    problem: &Rc<Problem>,
    report: &Report,
    model: &[bool],
    step: usize,
    lights: &Lights,
) -> Shown {
    let decided = |(index, &value)| Step::Decide {
        literal: Variable(index).literal(value),
        choice: sat::Choice::First,
    };
    let trail = Rc::new(Trail::after(&Vec::from_iter((0..).zip(model).map(decided)), model.len()));
    let checked = step.checked_sub(1).filter(|&at| at < problem.clauses.len());
    let row = {
        let (problem, trail, lights) = (problem.clone(), trail.clone(), lights.clone());
        move |at: usize| {
            let look = |literal| Look {
                value: trail.value(literal).filter(|_| at < step),
                is_watched: false,
            };
            let class = classes!((Some(at) == checked).then_some("current"));
            let clause = (ClauseId(at as u32), &problem.clauses[at][..]);
            clauses::row(&problem, clause, look, if at < step { "✓" } else { "" }, class, &lights)
        }
    };
    let list =
        html! { <Paged count={problem.clauses.len()} focus={step.saturating_sub(1)} {row} /> };
    let list = Pane::new(words.say("sat-pane-clauses"), list).main();
    let marked = checked.map_or(&[][..], |at| &problem.clauses[at]);
    let panes = match &problem.puzzle {
        Some(puzzle) => {
            let board = Board {
                words,
                problem,
                puzzle,
                trail: &trail,
                lights,
                marked,
                is_conflict: false,
                on_decide: None,
            };
            vec![vec![list.kept().width(0.8)], vec![board.pane()]]
        }
        None => vec![vec![list], vec![values(words, report, model).kept()]],
    };
    let caption = |at: usize| {
        let literal = problem.clauses[at].iter().find(|literal| literal.holds_in(model));
        say!(
            words,
            "sat-check-clause",
            name = ClauseId(at as u32).to_string(),
            literal = literal.map(|&each| problem.show(each)).unwrap_or_default()
        )
    };
    let choice = |&literal: &Literal| {
        Choice::new(html! { <code>{ problem.show(literal) }</code> }, literal.holds_in(model))
    };
    let question = problem
        .clauses
        .get(step)
        .filter(|next| (2..=6).contains(&next.len()) && problem.gates.is_empty());
    Shown {
        panes,
        caption: match (checked, step, report.tally.is_some()) {
            (Some(at), ..) => caption(at),
            (_, 0, true) => words.say("sat-check-start"),
            (_, 0, false) => words.say("sat-check-start-varisat"),
            _ => words.say("sat-check-done"),
        },
        highlights: lights.in_source(
            problem,
            checked.and_then(|at| lights::origin(problem, ClauseId(at as u32))),
        ),
        question: question.map(|next| Question {
            prompt: say!(words, "sat-ask-true", name = ClauseId(step as u32).to_string()),
            choices: next.iter().map(choice).collect(),
            several: false,
            why: caption(step),
        }),
    }
}

fn values(words: &Words, report: &Report, model: &[bool]) -> Pane {
    let value = |(index, &value): (u32, &bool)| {
        let name = Problem::name_among(&report.inputs, Variable(index));
        html! { <li class={value.then_some("true")}>{ format!("{name} = {}", u8::from(value)) }</li> }
    };
    let unlisted = report.inputs.len().saturating_sub(LISTED_VALUES);
    let body = html! {
        <ul class="sat-values padded">
            { for (0..).zip(&model[..report.inputs.len() - unlisted]).map(value) }
            if unlisted > 0 { <li class="soft">{ say!(words, "sat-more", count = unlisted) }</li> }
        </ul>
    };
    Pane::new(words.say("sat-pane-evidence"), body)
}
