//! The Strategy stage: a line of best play, and the value of each move.

use super::board::Board;
use super::picture::Picture;
use super::{Context, Shown};
use crate::frame::{Choice, Pane, Question, Tone, badge};
use stepcheck_board::{Goal, Move, Outcome, Point, Side, State};
use stepcheck_protocol::games::{Life, Solution, Value, Winner};
use stepcheck_words::{Words, games, say};
use yew::prelude::*;

/// The move that a player would make in a problem, once that is known.
pub fn choose_in(life: &Life, solution: &Solution, side: Side) -> Option<Move> {
    let is_known = !life.tries.is_empty() || !life.is_partial;
    // A pass could end a game that there is still a move to win.
    let is_safe =
        |choice: &&Move| **choice != Move::Pass || solution.value.winner != Winner::of(side);
    let answer = life.line.first().filter(is_safe);
    answer.or(solution.line.first().filter(|_| is_known)).copied()
}

/// One of the best moves, at random.
pub fn choose(solution: &Solution, side: Side) -> Option<Move> {
    // Without distances, only the proof's own move is sure to make progress.
    if solution.searched {
        return solution.line.first().copied();
    }
    let best = solution.moves.iter().map(|(_, value)| value.appeal(side)).max()?;
    let equals: Vec<Move> = solution
        .moves
        .iter()
        .filter(|(_, value)| value.appeal(side) == best)
        .map(|(choice, _)| *choice)
        .collect();
    equals.get((js_sys::Math::random() * equals.len() as f64) as usize).copied()
}

/// What a move comes to for the side that makes it.
fn worth(words: &Words, id: &str, value: Value, side: Side) -> (String, Tone) {
    let (kind, tone) = match value.winner.side() {
        Some(winner) if winner == side => ("win", Tone::Good),
        Some(_) => ("lose", Tone::Bad),
        None if value.winner == Winner::Neither => ("neither", Tone::Unknown),
        None => ("unknown", Tone::Unknown),
    };
    let moves = value.moves.map(|moves| (moves + 1).to_string());
    (
        say!(
            words,
            id,
            kind = kind,
            moves = moves.as_deref().unwrap_or("none"),
            count = moves.as_deref().unwrap_or("")
        ),
        tone,
    )
}

pub fn label(
    words: &Words,
    choice: Move,
    value: Value,
    side: Side,
) -> Option<(Point, String, &'static str)> {
    let (text, tone) = worth(words, "games-worth-short", value, side);
    Some((choice.point()?, text, tone.class()))
}

pub fn show(context: &Context) -> Option<Shown> {
    let Context { props, words, digest, record, step, .. } = *context;
    let (solution, rules) = (digest.solution.as_ref()?, &record.rules);
    let mut states: Vec<State> = vec![record.state];
    for &choice in &solution.line {
        states.push(rules.play(states.last()?, choice).ok()?);
    }
    let (state, made) = (
        *states.get(step)?,
        step.checked_sub(1).and_then(|before| solution.line.get(before)).copied(),
    );
    let name = |choice| context.move_name(choice);
    let side = |side| games::side(words, rules, side);
    let repeats = states[..step].iter().position(|earlier| *earlier == state);
    let ending = match (rules.outcome(&state), repeats) {
        (Some(outcome), _) => {
            let winner =
                if let Outcome::Won(winner) = outcome { side(winner) } else { "none".into() };
            let id = if matches!(rules.goal, Goal::Area { .. }) {
                "games-line-scored"
            } else {
                "games-line-over"
            };
            say!(words, id, winner = winner, margin = rules.margin(&state))
        }
        (None, Some(earlier)) => say!(words, "games-line-cycle", length = step - earlier),
        (None, None) if step == solution.line.len() && step > 0 => words.say("games-line-settled"),
        (None, None) => String::new(),
    };
    let caption = match made {
        Some(choice) => {
            let mover = state.turn.other();
            let role = solution
                .value
                .winner
                .side()
                .map_or("holding", |winner| if winner == mover { "winning" } else { "losing" });
            let role = if solution.searched { "plain" } else { role };
            say!(
                words,
                "games-line-move",
                side = side(mover),
                choice = name(choice),
                role = role,
                ending = ending
            )
        }
        None => say!(words, "games-line-start", ending = ending),
    };
    let picture = Picture { last_move: made.and_then(Move::point), ..context.picture(state) };
    let line = solution.line.iter().zip(&states).enumerate().map(|(index, (&choice, before))| {
        html! {
            <button type="button" class="quiet" aria-pressed={(index + 1 == step).to_string()} onclick={props.go_to("strategy", index + 1)}>
                { format!("{}. {} ", index + 1, side(before.turn)) }<code>{ if index < step { name(choice) } else { "…".into() } }</code>
            </button>
        }
    });
    let mut moves = solution.moves.clone();
    moves.sort_by_key(|(_, value)| -value.appeal(record.state.turn));
    let rows = moves.iter().map(|&(choice, value)| {
        let ((text, tone), point) = (worth(words, "games-worth", value, record.state.turn), context.point.setter());
        html! {
            <tr class={(choice.point().is_some() && choice.point() == **context.point).then_some("hover")} onmouseenter={move |_| point.set(choice.point())}>
                <td><code>{ name(choice) }</code></td><td>{ badge(tone, text) }</td>
            </tr>
        }
    });
    let best = moves.first().map(|(_, value)| value.winner);
    let question =
        (step == 0 && best.is_some_and(|best| best != Winner::Unknown)).then(|| Question {
            prompt: say!(words, "games-ask-move", side = side(record.state.turn)),
            choices: solution
                .moves
                .iter()
                .map(|&(choice, value)| Choice::new(name(choice), Some(value.winner) == best))
                .collect(),
            several: false,
            why: games::value(words, rules, solution.value),
        });
    Some(Shown {
        panes: vec![
            vec![
                Pane::new(words.say("games-line"), html! { <Board {picture} /> }).width(1.5).main(),
                Pane::new(
                    words.say("games-line-moves"),
                    html! { <div class="row padded game-line">{ for line }</div> },
                )
                .height(0.4),
            ],
            vec![
                Pane::new(
                    say!(words, "games-moves-of", side = side(record.state.turn)),
                    html! { <table class="game-moves"><tbody>{ for rows }</tbody></table> },
                )
                .kept()
                .spoiler(),
            ],
        ],
        caption,
        question,
        ..Shown::default()
    })
}
