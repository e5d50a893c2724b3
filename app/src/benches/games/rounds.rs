//! The Fixpoint stage: each iterate as a BDD, with patterns and boards that it has just gained or
//! lost.

use super::diagram::Followed;
use super::picture::Picture;
use super::sheet::Sheet;
use super::{Context, Shown, formulas, sets};
use crate::engine::{Asked, Run, use_answer};
use crate::fixpoint::{self, Equations, FormulaTree, IterationChart, iterate_name};
use crate::frame::{Choice, Pane, Prose, Question, Tone};
use std::rc::Rc;
use stepcheck_board::{Bits, Game, Points, Side};
use stepcheck_protocol::fixpoint::{Equation, Formula, Iteration};
use stepcheck_protocol::games::{Answer, Games, Method, Query, RoundView, Sample, SetView};
use stepcheck_words::{games, say};
use yew::prelude::*;

/// The boards of the round on show and of the next, and the one that the user has picked.
pub struct Round {
    now: Option<Rc<Answer>>,
    next: Asked<Games>,
    sample: Option<usize>,
    on_sample: Callback<Option<usize>>,
}

#[hook]
pub fn use_round(run: &Run<Games>, round: Option<&Iteration>) -> Round {
    let here = round.map(|round| (run.request.clone(), round.node, round.round));
    let picked = use_state(|| (None, None));
    let query = |ahead| {
        move |round: &Iteration| Query::Round { node: round.node, round: round.round + ahead }
    };
    let now = sets::use_about(run, round.map(query(0)));
    let next = use_answer(run, round.filter(|round| !round.last).map(query(1)));
    let sample = picked.1.filter(|_| picked.0 == here);
    Round {
        now,
        next,
        sample,
        on_sample: Callback::from(move |sample| picked.set((here.clone(), sample))),
    }
}

fn view_of(answer: &Option<Rc<Answer>>) -> Option<&RoundView> {
    if let Answer::Round(view) = answer.as_deref()? { Some(view) } else { None }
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

pub fn show(context: &Context, set: Option<&SetView>, round: &Round) -> Option<Shown> {
    let Context { props, words, digest, step, .. } = *context;
    let formula = &digest.opening.as_ref()?.formula;
    let Some(iteration) = digest.rounds.get(step) else {
        let note = context.run.report.as_ref().map(|_| words.say("games-no-rounds"))?;
        let may_build = digest.opening.as_ref()?.buildable && props.request.method == Method::Auto;
        let body = html! {
            <div class="empty stack">
                <p><Prose text={note} /></p>
                if may_build { <p><button type="button" onclick={props.edit(|request, _| request.method = Method::Explicit)}>{ words.say("games-build") }</button></p> }
            </div>
        };
        return Some(Shown {
            panes: vec![vec![Pane::new(words.say("games-stage-fixpoint"), body)]],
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
                on_step={props.on_step("fixpoint")} />
            <Equations formula={formula.clone()} iteration={iteration.clone()} />
        </div>
    };
    let picked = view.zip(round.sample).and_then(|(view, index)| view.changed.get(index));
    let symbolic = digest.arena.as_ref().is_some_and(|arena| arena.symbolic);
    let grows = iteration.equation.grows();
    let title = match iteration.round {
        0 => "games-boards-in",
        _ if grows => "games-boards-gained",
        _ => "games-boards-lost",
    };
    let inside = grows || iteration.round == 0;
    let followed =
        picked.map(|sample| Followed { state: sample.state, bits: sample.bits.clone(), inside });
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
    let title = say!(words, title, set = name.clone());
    let boards = html! {
        <div class="stack padded boards">
            <h4>{ &title }</h4>
            <div class="samples">{ for samples.iter().enumerate().map(card) }</div>
            if view.is_some() && samples.is_empty() { <p class="empty">{ words.say("games-boards-none") }</p> }
            if let Some(why) = why { <p class="soft"><Prose text={why} /></p> }
        </div>
    };
    let exported = |sample| (sample_picture(context, sample, grows), vec![turn(context, sample)]);
    let sheet = html! { <Sheet label={title.clone()} cards={samples.iter().map(exported).collect::<Vec<_>>()} /> };
    let chart = html! { <IterationChart iterations={rounds.iter().map(|round| Iteration { nodes: if symbolic { round.nodes } else { 0 }, ..round.clone() }).collect::<Vec<_>>()} current={step} /> };
    let mut caption = caption(context, formula, iteration);
    if crosses(rounds, step) {
        caption = say!(
            words,
            if grows { "games-position-joins" } else { "games-position-leaves" },
            sentence = caption
        );
    }
    let kind = match iteration.round {
        _ if iteration.round == 0 || iteration.changed == "0" => "in",
        _ if grows => "gained",
        _ => "lost",
    };
    let diagram = sets::diagram(context, set, &name, followed);
    let derivation = Pane::new(words.say("games-formula"), derivation).height(0.0);
    let boards = Pane::new(words.say("games-boards"), boards).tools(sheet);
    let chart = Pane::new(words.say("games-chart"), chart);
    let has_patterns = digest.arena.as_ref().is_some_and(|arena| arena.symbolic && !arena.reduced);
    let panes = if has_patterns {
        let patterns = sets::patterns(context, set, kind, &name).kept();
        vec![
            vec![diagram.width(2.1).main()],
            vec![derivation, patterns, boards.behind(), chart.behind()],
        ]
    } else if symbolic {
        vec![vec![diagram.width(2.1).main()], vec![derivation, boards.kept(), chart.behind()]]
    } else {
        vec![vec![boards.width(1.4).main(), diagram.behind()], vec![derivation, chart.kept()]]
    };
    let opened = digest.pre_steps.iter().position(|&(opened, _)| opened == step);
    let tools = html! {
        if !digest.pre_steps.is_empty() {
            <button type="button" disabled={opened.is_none()} onclick={opened.map(|step| props.go_to("pre", step))}>{ words.say("models-open-pre") }</button>
        }
    };
    Some(Shown { panes, caption, question: question(context, round), tools })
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
        lit: Points::of(telling.filter(|&point| point < context.record.rules.grid.size())),
        ..context.picture(sample.state)
    }
}

fn why(context: &Context, sample: &Sample, iteration: &Iteration) -> String {
    let (Context { words, record, .. }, grows) = (context, iteration.equation.grows());
    let telling: Vec<String> = sample
        .moves
        .iter()
        .filter(|(_, inside)| *inside == grows)
        .map(|(choice, _)| context.move_name(*choice))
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
    let view = view_of(&round.next.answer).filter(|_| round.next.fresh)?;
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
        why: caption(context, formula, next),
    })
}

/// A formula calls the players of Go `Black` and `White` in any language, but a sentence does not.
fn caption(context: &Context, formula: &Formula, iteration: &Iteration) -> String {
    fixpoint::caption_naming(context.words, formula, iteration, |name| {
        let mut players = formulas::players(Game::Go).into_iter().zip(Side::BOTH);
        players.find(|player| player.0 == name).map_or(name, |(_, side)| context.side(side))
    })
}
