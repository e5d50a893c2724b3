//! The first stage: the watched formula's sets, one step at a time.

use super::states::{self, Look};
use super::{Context, Shown, why};
use crate::engine::{Asked, Run, use_answer};
use crate::fixpoint::{self, BddDrawing, Equations, FormulaTree, IterationChart, iterate_name};
use crate::frame::{Choice, Pane, Question};
use stepcheck_protocol::fixpoint::{BddNodeId, BddView, Equation};
use stepcheck_protocol::models::{Answer, Models, Query, SetRef, State, Step};
use stepcheck_words::say;
use yew::prelude::*;

const MOST_CHOICES: usize = 10;

/// The part of a large BDD that the user went to, and the way to another.
pub struct Explored {
    view: Option<BddView>,
    on_explore: Callback<Option<BddNodeId>>,
}

#[hook]
pub fn use_view(run: &Run<Models>, set: Option<SetRef>) -> Explored {
    let explored = use_state_eq(|| None);
    let here = set.map(|set| (run.request.clone(), set));
    let from = (*explored).clone().filter(|(place, _)| Some(place) == here.as_ref());
    let asked = use_answer(run, from.map(|((_, set), from)| Query::View { set, from: Some(from) }));
    let view = match asked.answer.as_deref() {
        Some(Answer::View(view)) => Some(view.clone()),
        _ => None,
    };
    Explored { view, on_explore: Callback::from(move |from| explored.set(here.clone().zip(from))) }
}

/// While there is no step to show.
pub fn idle(context: &Context) -> Shown {
    let words = context.words;
    let hint = || {
        Pane::new(
            words.say("models-graph"),
            html! { <p class="empty">{ words.say("models-no-steps") }</p> },
        )
    };
    let pane =
        states::graph(context, |_, _| Look::default(), |_, _| None, None).unwrap_or_else(hint);
    Shown { panes: vec![vec![pane]], ..Shown::default() }
}

pub fn show(context: &Context, explored: Explored, asked: &Asked<Models>) -> Option<Shown> {
    let Context { digest, words, step: index, .. } = *context;
    let (formula, step) = (digest.formula()?, digest.steps.get(index)?);
    let iteration = &step.iteration;
    let derivation = html! {
        <div class="derivation">
            <FormulaTree formula={formula.clone()} iterations={digest.iterations.clone()} current={index}
                on_step={context.go_to("fixpoint")} on_hover={&context.on_node} />
            <Equations formula={formula.clone()} iteration={iteration.clone()} />
        </div>
    };
    let name = if iteration.equation == Equation::Direct {
        "Z".into()
    } else {
        iterate_name(iteration.round)
    };
    let diagram = html! {
        <BddDrawing view={explored.view.unwrap_or_else(|| step.view.clone())} on_explore={explored.on_explore}
            bits={context.focus().map(|state| digest.outline.bits(state))} lit_group={context.variable} on_group={&context.on_variable} />
    };
    let diagram = Pane::new(say!(words, "models-bdd-of", set = name), diagram)
        .tools(fixpoint::figures(words, iteration).into());
    let chart = || {
        if iteration.equation == Equation::Direct {
            let guide = html! { <p class="padded soft">{ words.say("models-guide") }</p> };
            return Pane::new(words.say("models-why"), guide);
        }
        let chart =
            html! { <IterationChart iterations={digest.iterations.clone()} current={index} /> };
        Pane::new(words.say("models-by-round"), chart).tools(words.say("models-why-hint").into())
    };
    let derivation = Pane::new(words.say("models-formula"), derivation).height(0.0);
    let open = digest.openings.iter().position(|(opened, _)| *opened == index);
    Some(Shown {
        panes: vec![
            vec![
                graph(context, step, asked)
                    .unwrap_or_else(|| samples(context, step))
                    .height(2.2)
                    .main(),
                why::pane(context, asked).unwrap_or_else(chart),
            ],
            vec![derivation, diagram.kept()],
        ],
        caption: fixpoint::caption(words, formula, iteration),
        question: question(context, step),
        tools: html! {
            <button type="button" disabled={open.is_none()} onclick={open.map(|open| context.props.go_to("pre", open))}>{ words.say("models-open-pre") }</button>
        },
        node: Some(iteration.node),
    })
}

fn graph(context: &Context, step: &Step, asked: &Asked<Models>) -> Option<Pane> {
    let iteration = &step.iteration;
    let so_far = context.digest.steps.iter().take(context.step + 1);
    let rounds: Vec<&Step> = so_far.filter(|each| each.iteration.node == iteration.node).collect();
    let grows = iteration.equation.grows();
    let is_inside = |step: &Step, index: usize| step.members.get(index) == Some(&true);
    let changed_in = |index| {
        rounds.iter().find(|each| is_inside(each, index) == grows).map(|each| each.iteration.round)
    };
    let just_changed =
        |index| changed_in(index) == Some(iteration.round) && (grows || iteration.round > 0);
    let looks_alike = |state: &State| matches!(asked.answer.as_deref(), Some(Answer::Why(why)) if why.alike.iter().any(|(other, _)| other == state));
    let look = |index, state: &State| {
        let (tone, tag) = match (is_inside(step, index), changed_in(index)) {
            (true, Some(round)) => (Some("good"), iterate_name(round)),
            (true, None) => (Some("good"), "✓".into()),
            (false, _) if just_changed(index) => (Some("bad"), "✗".into()),
            (false, _) => (None, String::new()),
        };
        Look {
            class: classes!(
                tone,
                just_changed(index).then_some("changed"),
                looks_alike(state).then_some("alike")
            ),
            tag,
        }
    };
    // The steps by which a state has just joined, or been lost.
    let edge = |from, to| {
        let before = changed_in(to).is_some_and(|round| round < iteration.round);
        (just_changed(from) && before).then_some(if grows { "good" } else { "bad" })
    };
    states::graph(context, look, edge, (0..step.members.len()).find(|&index| just_changed(index)))
}

fn samples(context: &Context, step: &Step) -> Pane {
    let (words, iteration) = (context.words, &step.iteration);
    let title = match iteration.round {
        0 => "models-samples-members",
        _ if iteration.equation.grows() => "models-samples-gained",
        _ => "models-samples-lost",
    };
    let body = html! {
        <div class="stack padded">
            for state in &step.samples { { states::chip(context, state, context.digest.name(state), None) } }
            if step.samples.is_empty() { <p class="empty">{ words.say("models-samples-none") }</p> }
        </div>
    };
    Pane::new(words.say(title), body)
}

fn question(context: &Context, step: &Step) -> Option<Question> {
    let Context { digest, words, .. } = context;
    let (formula, next) = (digest.formula()?, digest.steps.get(context.step + 1)?);
    let (iteration, why) = (&next.iteration, fixpoint::caption(words, formula, &next.iteration));
    let (now, grows, begins) =
        (iterate_name(iteration.round), iteration.equation.grows(), iteration.round == 0);
    if digest.graph.states.is_empty() {
        let same = iteration.changed == "0";
        let choices = vec![
            Choice::new(words.say("models-answer-changes"), !same),
            Choice::new(words.say("models-answer-same"), same),
        ];
        return (!begins).then(|| Question {
            prompt: say!(words, "models-ask-stable", now = now),
            choices,
            several: false,
            why,
        });
    }
    let prompt = match iteration.equation {
        Equation::Direct => say!(words, "models-ask-holds", formula = formula.show(iteration.node)),
        _ if begins => say!(words, "models-ask-start", formula = formula.show(iteration.node)),
        _ => say!(words, if grows { "models-ask-join" } else { "models-ask-leave" }, now = now),
    };
    let states = digest.graph.states.iter().zip(step.members.iter().zip(&next.members));
    let open = states.filter(|(facts, (before, _))| facts.fair && (begins || **before != grows));
    let choices = open.map(|(facts, (before, after))| {
        (&facts.state, if begins { *after } else { before != after })
    });
    Some(Question { prompt, choices: choices_among(context, choices), several: true, why })
}

/// Each state with whether it is a right answer. Of many, some right and some wrong ones are kept.
pub fn choices_among<'a>(
    context: &Context,
    states: impl Iterator<Item = (&'a State, bool)>,
) -> Vec<Choice> {
    let states: Vec<_> = states.collect();
    let mut kept = [0, 0];
    let fits = |&&(_, right): &&(_, bool)| {
        kept[usize::from(right)] += 1;
        states.len() <= MOST_CHOICES || kept[usize::from(right)] <= MOST_CHOICES / 2
    };
    let choice =
        |&(state, right)| Choice::new(html! { <code>{ context.digest.name(state) }</code> }, right);
    states.iter().filter(fits).map(choice).collect()
}
