//! Playing against the strategy that the fixpoint gives, or simulating the model freely.

use super::{Context, Shown, setter, trace};
use crate::engine::{Run, use_answer};
use crate::frame::{Icon, Pane, Prose, Segments, Select, Tone, badge, icon};
use std::rc::Rc;
use stepcheck_protocol::models::{
    Answer, Models, Position, Query, Request, Role, Transition, Turn,
};
use stepcheck_words::say;
use yew::prelude::*;

/// The user's choices so far.
#[derive(Clone, PartialEq)]
struct Play {
    /// They mean nothing once this changes.
    request: Rc<Request>,
    guided: bool,
    start: usize,
    moves: Vec<(Vec<u32>, Position)>,
}

impl Play {
    fn position<'a>(&'a self, starts: &'a [Position]) -> Option<&'a Position> {
        self.moves.last().map(|(_, position)| position).or(starts.get(self.start))
    }
}

pub struct Game {
    play: Play,
    on_play: Callback<Play>,
    starts: Vec<Position>,
    turn: Option<Turn>,
}

#[hook]
pub fn use_game(run: &Run<Models>, on_show: bool) -> Game {
    let kept = use_state(|| None::<Play>);
    let has_verdict =
        run.report.as_ref().and_then(|report| report.verdicts.get(report.outline.watched as usize));
    let guided = has_verdict.is_some_and(|verdict| verdict.holds.is_ok());
    let fresh = || Play { request: run.request.clone(), guided, start: 0, moves: Vec::new() };
    let play = (*kept).clone().filter(|play| play.request == run.request).unwrap_or_else(fresh);
    let starts = use_answer(run, on_show.then_some(Query::Starts { guided: play.guided }));
    let starts = match starts.answer.as_deref() {
        Some(Answer::Starts(positions)) if starts.fresh => positions.clone(),
        _ => Vec::new(),
    };
    let position = play.position(&starts);
    let asked = use_answer(run, position.filter(|_| on_show).cloned().map(Query::Turn));
    let turn = match asked.answer.as_deref() {
        Some(Answer::Turn(turn)) if asked.fresh => Some(turn.clone()),
        _ => None,
    };
    Game { play, on_play: setter(&kept).reform(Some), starts, turn }
}

impl Game {
    fn change<T: 'static>(&self, change: impl Fn(&mut Play, T) + 'static) -> Callback<T> {
        let play = self.play.clone();
        self.on_play.reform(move |value| {
            let mut play = play.clone();
            change(&mut play, value);
            play
        })
    }
}

pub fn show(context: &Context, game: &Game) -> Shown {
    let Context { digest, words, .. } = context;
    let modes =
        vec![(true, words.say("models-play-guided")), (false, words.say("models-play-free"))];
    let on_mode =
        game.change(|play, guided| (play.guided, play.start, play.moves) = (guided, 0, Vec::new()));
    let starts: Vec<(usize, String)> =
        game.starts.iter().map(|start| digest.name(&start.state)).enumerate().collect();
    let choices = html! {
        <div class="stack padded play">
            <Segments<bool> label={words.say("models-stage-play")} options={modes} value={game.play.guided} on_change={on_mode} />
            if starts.len() > 1 {
                <Select<usize> label={words.say("models-play-start")} options={starts} value={game.play.start}
                    on_change={game.change(|play, start| (play.start, play.moves) = (start, Vec::new()))} />
            }
            if let Some(turn) = &game.turn { { options(context, game, turn) } }
        </div>
    };
    let choices = Pane::new(words.say("models-play-move"), choices).height(1.7).kept();
    let Some(start) = game.starts.get(game.play.start) else {
        let pane = super::stepping::idle(context).panes.into_iter().flatten().collect();
        return Shown { panes: vec![pane, vec![choices]], ..Shown::default() };
    };
    let transition = |(actions, next): &(Vec<u32>, Position)| Transition {
        actions: actions.clone(),
        next: next.state.clone(),
    };
    let steps: Vec<Transition> = game.play.moves.iter().map(transition).collect();
    let undo = html! {
        <button type="button" class="quiet" disabled={steps.is_empty()} onclick={game.change(|play, _| drop(play.moves.pop()))}>
            { icon(Icon::Undo) }{ words.say("models-play-undo") }
        </button>
    };
    let run = Pane::new(words.say("models-run"), trace::history(context, &start.state, &steps))
        .tools(undo);
    Shown {
        panes: vec![
            vec![trace::position(context, &start.state, &steps).width(1.4).main()],
            vec![choices, run],
        ],
        caption: game.turn.as_ref().map(|turn| caption(context, game, turn)).unwrap_or_default(),
        node: game.turn.as_ref().and_then(|turn| Some(turn.claim?.0)),
        ..Shown::default()
    }
}

fn caption(context: &Context, game: &Game, turn: &Turn) -> String {
    let Context { digest, words, .. } = context;
    let Some(((node, holds), formula)) = turn.claim.zip(digest.formula()) else {
        return words.say(match (game.play.guided, game.play.moves.is_empty()) {
            (false, _) => "models-play-simulate",
            (true, true) => "models-play-nothing",
            (true, false) => "models-play-decided",
        });
    };
    let movers = turn.movers.iter().filter_map(|&agent| digest.outline.agents.get(agent as usize));
    let who = movers.map(|agent| agent.name.as_str()).collect::<Vec<_>>().join(", ");
    let claim = formula.nodes.get(node.index()).map(|_| formula.show(node)).unwrap_or_default();
    let role = say!(
        words,
        &format!("models-role-{}", turn.role),
        who = who,
        formula = claim,
        holds = holds.to_string()
    );
    let condition = turn.condition.and_then(|index| digest.outline.fairness.get(index as usize));
    let aim = match turn.role {
        Role::Counter => "models-play-meets",
        _ if game.play.position(&game.starts).is_some_and(|position| position.stalling) => {
            "models-play-stalls"
        }
        _ => "models-play-avoids",
    };
    match (turn.distance, condition) {
        (Some(moves), _) => say!(words, "models-play-distance", role = role, moves = moves),
        (_, Some(condition)) => say!(words, aim, role = role, condition = condition.as_str()),
        _ => role,
    }
}

fn options(context: &Context, game: &Game, turn: &Turn) -> Html {
    let Context { digest, words, .. } = context;
    let is_yours = |agent| match turn.role {
        Role::Strategy => !turn.movers.contains(&agent),
        Role::Counter => turn.movers.contains(&agent),
        Role::Free | Role::Path => true,
    };
    let option = |option: &(Vec<u32>, Position)| {
        let (actions, next) = option;
        let (chosen, hovered, on_hover) =
            (option.clone(), Some(next.state.clone()), context.on_hover.clone());
        let onclick = game.change(move |play, _| {
            on_hover.emit(None);
            play.moves.push(chosen.clone());
        });
        html! {
            <button type="button" class="choice" {onclick}
                onmouseenter={context.on_hover.reform(move |_| hovered.clone())} onmouseleave={context.on_hover.reform(|_| None)}>
                <span>{ digest.outline.show_actions(actions, is_yours) }</span>
                <code>{ "→ " }{ digest.name_after(&next.state, &turn.facts.state, words) }</code>
            </button>
        }
    };
    let engine_move = turn.options.first().filter(|_| turn.role == Role::Strategy);
    let engine_move = engine_move
        .map(|(actions, _)| digest.outline.show_actions(actions, |agent| !is_yours(agent)));
    let holding = turn
        .facts
        .propositions
        .iter()
        .filter_map(|&index| digest.outline.propositions.get(index as usize));
    html! {
        <>
            <div class="row">{ for holding.map(|(name, _)| badge(Tone::Good, name.clone())) }</div>
            if let Some(actions) = engine_move.filter(|actions| !actions.is_empty()) {
                <p class="note info"><Prose text={say!(words, "models-play-engine", actions = actions)} /></p>
            }
            { for turn.options.iter().map(option) }
            if turn.options.is_empty() { <p class="note warn">{ words.say("models-play-stuck") }</p> }
            if turn.abridged { <p class="soft">{ words.say("models-abridged") }</p> }
        </>
    }
}
