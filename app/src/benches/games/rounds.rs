//! The Fixpoint stage: each iterate as a BDD, with boards that it has just gained or lost.

use super::picture::Picture;
use super::sheet::Sheet;
use super::{Context, Shown};
use crate::engine::{Asked, Run, use_answer};
use crate::fixpoint::{self, BddDrawing, Equations, FormulaTree, IterationChart, iterate_name};
use crate::frame::{Choice, Pane, Prose, Question, Tone};
use stepcheck_board::{Bits, Move, Point};
use stepcheck_protocol::fixpoint::{BddNodeId, Equation, Iteration};
use stepcheck_protocol::games::{Answer, Games, Query, RoundView, Sample};
use stepcheck_protocol::link::View;
use stepcheck_words::{games, say};
use yew::prelude::*;

/// The round on show and the next, and what the user has picked in the first.
pub struct Round {
    now: Asked<Games>,
    next: Asked<Games>,
    sample: Option<usize>,
    on_sample: Callback<Option<usize>>,
    on_explore: Callback<Option<BddNodeId>>,
}

#[hook]
pub fn use_round(run: &Run<Games>, round: Option<&Iteration>) -> Round {
    let here = round.map(|round| (run.request.clone(), round.node, round.round));
    let picks = use_state(|| (None, None, None));
    let (from, sample) = if picks.0 == here { (picks.1, picks.2) } else { (None, None) };
    let now = use_answer(
        run,
        round.map(|round| Query::Round { node: round.node, round: round.round, from }),
    );
    let onward = round.filter(|round| !round.last);
    let next = use_answer(
        run,
        onward.map(|round| Query::Round { node: round.node, round: round.round + 1, from: None }),
    );
    let pick = Callback::from(move |(from, sample)| picks.set((here.clone(), from, sample)));
    Round {
        now,
        next,
        sample,
        on_sample: pick.reform(move |sample| (from, sample)),
        on_explore: pick.reform(move |from| (from, sample)),
    }
}

fn view_of(asked: &Asked<Games>) -> Option<&RoundView> {
    if let Answer::Round(view) = asked.answer.as_deref()? { Some(view) } else { None }
}

/// Whether the position has entered or left the set at this step.
fn crosses(rounds: &[Iteration], step: usize) -> bool {
    let before = step.checked_sub(1).and_then(|before| rounds.get(before));
    before
        .zip(rounds.get(step))
        .is_some_and(|(before, now)| now.round > 0 && before.covers_initial != now.covers_initial)
}

pub fn marks(rounds: &[Iteration]) -> Vec<(usize, Tone)> {
    let crossings = rounds.iter().enumerate().filter(|(step, _)| crosses(rounds, *step));
    crossings
        .map(|(step, round)| (step, if round.covers_initial { Tone::Good } else { Tone::Bad }))
        .collect()
}

pub fn show(context: &Context, round: &Round) -> Option<Shown> {
    let Context { props, words, digest, step, point, .. } = *context;
    let formula = &digest.opening.as_ref()?.formula;
    let Some(iteration) = digest.rounds.get(step) else {
        let note = context.run.report.as_ref().map(|_| words.say("games-no-rounds"))?;
        return Some(Shown {
            panes: vec![vec![Pane::new(
                words.say("games-stage-fixpoint"),
                html! { <p class="empty"><Prose text={note} /></p> },
            )]],
            ..Shown::default()
        });
    };
    let (view, rounds) = (view_of(&round.now), &digest.rounds);
    let name = if iteration.equation == Equation::Direct {
        "Z".into()
    } else {
        iterate_name(iteration.round)
    };
    let derivation = html! {
        <div class="derivation">
            <FormulaTree formula={formula.clone()} iterations={rounds.clone()} current={step}
                on_step={props.on_view.reform(|step: usize| View { stage: "fixpoint".into(), step: step as u32 })} />
            <Equations formula={formula.clone()} iteration={iteration.clone()} />
        </div>
    };
    let picked = view.zip(round.sample).and_then(|(view, index)| view.changed.get(index));
    let set_point = point.setter();
    let diagram = match view.map(|view| (view, view.bdd.clone())) {
        Some((view, Some(bdd))) => html! {
            <BddDrawing view={bdd} bits={Some(picked.map_or(&view.position, |sample| &sample.bits).clone())} on_explore={round.on_explore.clone()}
                lit_group={point.map(u32::from)} on_group={move |group: Option<u32>| set_point.set(group.and_then(|group| Point::try_from(group).ok()))} />
        },
        Some(_) => html! {
            <div class="empty stack">
                <p>{ words.say("games-explicit-sets") }</p>
                <p><button type="button" onclick={props.edit(|request, _| request.method = stepcheck_protocol::games::Method::Bdd)}>{ words.say("games-use-bdds") }</button></p>
            </div>
        },
        None => Html::default(),
    };
    let symbolic = digest.arena.as_ref().is_some_and(|arena| arena.symbolic);
    let grows = iteration.equation.grows();
    let title = match iteration.round {
        0 => "games-boards-in",
        _ if grows => "games-boards-gained",
        _ => "games-boards-lost",
    };
    let samples = view.map_or(&[][..], |view| &view.changed);
    let card = |(index, sample): (usize, &Sample)| {
        let chosen = round.sample == Some(index);
        html! {
            <button type="button" class="sample" aria-pressed={chosen.to_string()} onclick={round.on_sample.reform(move |_| (!chosen).then_some(index))}>
                { sample_picture(context, sample, grows).small() }<small>{ turn(context, sample) }</small>
            </button>
        }
    };
    let why = picked
        .or(samples.first())
        .filter(|sample| !sample.moves.is_empty())
        .map(|sample| why(context, sample, iteration));
    let boards = html! {
        <div class="stack padded">
            <div class="samples">{ for samples.iter().enumerate().map(card) }</div>
            if view.is_some() && samples.is_empty() { <p class="empty">{ words.say("games-boards-none") }</p> }
            if let Some(why) = why { <p class="soft"><Prose text={why} /></p> }
        </div>
    };
    let title = say!(words, title, set = name.clone());
    let exported = |sample| (sample_picture(context, sample, grows), vec![turn(context, sample)]);
    let sheet = html! { <Sheet label={title.clone()} cards={samples.iter().map(exported).collect::<Vec<_>>()} /> };
    let chart = html! { <IterationChart iterations={rounds.iter().map(|round| Iteration { nodes: if symbolic { round.nodes } else { 0 }, ..round.clone() }).collect::<Vec<_>>()} current={step} /> };
    let mut caption = fixpoint::caption(words, formula, iteration);
    if crosses(rounds, step) {
        caption = say!(
            words,
            if grows { "games-position-joins" } else { "games-position-leaves" },
            sentence = caption
        );
    }
    Some(Shown {
        panes: vec![
            vec![
                Pane::new(words.say("games-formula"), derivation).height(0.0).width(1.15),
                Pane::new(say!(words, "games-bdd-of", set = name.clone()), diagram).tools(
                    if symbolic {
                        fixpoint::figures(words, iteration).into()
                    } else {
                        Html::default()
                    },
                ),
            ],
            vec![
                Pane::new(title, boards).tools(sheet).height(1.6),
                Pane::new(words.say("fixpoint-chart"), chart),
            ],
        ],
        caption,
        question: question(context, round),
    })
}

fn turn(context: &Context, sample: &Sample) -> String {
    let Context { words, record, .. } = context;
    match record.rules.outcome(&sample.state) {
        _ if sample.state == record.state => words.say("games-this-position"),
        Some(_) => words.say("games-sample-over"),
        None => say!(
            words,
            "games-sample-turn",
            side = games::side(words, &record.rules, sample.state.turn),
            passes = sample.state.passes
        ),
    }
}

/// Marks the moves that made the difference: into a growing set, or out of a shrinking one.
fn sample_picture(context: &Context, sample: &Sample, grows: bool) -> Picture {
    let telling = sample
        .moves
        .iter()
        .filter(|(_, inside)| *inside == grows)
        .filter_map(|(choice, _)| choice.point());
    Picture {
        lit: u128::of(telling.filter(|&point| point < context.record.rules.grid.size())),
        ..context.picture(sample.state)
    }
}

fn why(Context { words, record, .. }: &Context, sample: &Sample, iteration: &Iteration) -> String {
    let (grows, grid) = (iteration.equation.grows(), &record.rules.grid);
    let name = |choice: Move| {
        choice
            .point()
            .filter(|&point| point < grid.size())
            .map_or_else(|| words.say("games-pass-move"), |point| grid.name(point))
    };
    let telling: Vec<String> = sample
        .moves
        .iter()
        .filter(|(_, inside)| *inside == grows)
        .map(|(choice, _)| name(*choice))
        .collect();
    say!(
        words,
        if telling.len() == sample.moves.len() { "games-why-every" } else { "games-why-some" },
        side = games::side(words, &record.rules, sample.state.turn),
        moves = telling.join(", "),
        way = if grows { "into" } else { "out" },
        before = iterate_name(iteration.round.saturating_sub(1))
    )
}

fn question(context: &Context, round: &Round) -> Option<Question> {
    let Context { words, digest, step, record, .. } = *context;
    let (formula, next) = (
        &digest.opening.as_ref()?.formula,
        digest.rounds.get(step + 1).filter(|next| next.round > 0)?,
    );
    let view = view_of(&round.next).filter(|_| round.next.fresh)?;
    let changed = view.changed.iter().take(2).map(|sample| (sample.state, true));
    let mut boards: Vec<_> =
        changed.chain(view.unchanged.iter().take(2).map(|&state| (state, false))).collect();
    fastrand::Rng::with_seed(step as u64).shuffle(&mut boards);
    let choice = |(state, right)| {
        let sample = Sample { state, bits: Vec::new(), moves: Vec::new() };
        let label = if state == record.state {
            games::side(words, &record.rules, state.turn)
        } else {
            turn(context, &sample)
        };
        Choice::new(
            html! { <span class="sample">{ context.picture(state).small() }<small>{ label }</small></span> },
            right,
        )
    };
    Some(Question {
        prompt: say!(
            words,
            if next.equation.grows() { "games-ask-join" } else { "games-ask-leave" },
            set = iterate_name(next.round)
        ),
        choices: boards.into_iter().map(choice).collect(),
        several: true,
        why: fixpoint::caption(words, formula, next),
    })
}
