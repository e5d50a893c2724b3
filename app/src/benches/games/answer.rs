//! The Answer stage of a life-and-death problem: what each move comes to, and then the line that
//! follows each, the right ones first.

use super::board::Board;
use super::picture::Picture;
use super::{Context, Shown};
use crate::frame::{Choice, Pane, Prose, Question, Tone, badge};
use stepcheck_board::{Bits, Move, Point, Points, Side};
use stepcheck_protocol::games::{Fate, Life, Try};
use stepcheck_words::life::Problem;
use stepcheck_words::{Words, say};
use strum::VariantArray;
use yew::prelude::*;

/// The steps after the first: a move that is tried, and how many moves of its line have followed.
pub fn steps(life: &Life) -> Vec<(&Try, usize)> {
    let tries = life.ranked().into_iter();
    tries.flat_map(|tried| (0..=tried.line.len()).map(move |count| (tried, count))).collect()
}

pub fn marks(life: &Life) -> Vec<(usize, Tone)> {
    let starts = (1..).zip(steps(life)).filter(|&(_, (_, count))| count == 0);
    starts.map(|(step, _)| (step, Tone::Info)).collect()
}

fn tone(life: &Life, tried: &Try) -> Tone {
    match tried.fate.map(|fate| fate.appeal(life.defends)) {
        _ if life.is_right(tried) => Tone::Good,
        Some(0) => Tone::Bad,
        Some(_) => Tone::Warn,
        None => Tone::Unknown,
    }
}

/// The fate after each move, for a board.
pub fn labels(words: &Words, life: &Life) -> Vec<(Point, String, &'static str)> {
    let label = |tried: &Try| {
        let fate = tried.fate.map_or("unknown".into(), |fate| fate.to_string());
        Some((
            tried.choice.point()?,
            say!(words, "life-fate-short", fate = fate),
            tone(life, tried).class(),
        ))
    };
    life.tries.iter().filter_map(label).collect()
}

pub fn show(context: &Context) -> Option<Shown> {
    let Context { props, words, digest, record, step, point, .. } = *context;
    let (life, problem, mover) = (digest.life.as_ref()?, context.problem()?, record.state.turn);
    let steps = steps(life);
    let current = step.checked_sub(1).and_then(|index| steps.get(index)).copied();
    let (title, picture, caption) = match current {
        Some((tried, count)) => (
            say!(words, "life-board-line", it = problem.moves(&[tried.choice])),
            numbered(context, tried, count)?,
            caption(context, &problem, life, tried, count),
        ),
        None => (
            words.say("life-board"),
            Picture {
                labels: labels(words, life),
                lit: Points::of(**point),
                ..context.picture(record.state)
            },
            say!(words, "life-start", mover = context.side(mover)),
        ),
    };
    let starts: Vec<(usize, &Try)> = (1..)
        .zip(&steps)
        .filter(|(_, (_, count))| *count == 0)
        .map(|(step, &(tried, _))| (step, tried))
        .collect();
    let row = |&(start, tried): &(usize, &Try)| {
        let (hover, place) = (point.setter(), tried.choice.point());
        let is_current = current.is_some_and(|(shown, _)| shown == tried);
        let class = classes!(
            is_current.then_some("current"),
            (place.is_some() && place == **point).then_some("hover")
        );
        let line: Vec<String> =
            tried.line.iter().map(|&choice| context.move_name(choice)).collect();
        html! {
            <tr {class} onmouseenter={move |_| hover.set(place)}>
                <td><button type="button" class="quiet" onclick={props.go_to("life", start)}><code>{ context.move_name(tried.choice) }</code></button></td>
                <td>{ badge(tone(life, tried), problem.fate(tried.fate)) }<small class="soft">{ line.join(" ") }</small></td>
            </tr>
        }
    };
    let leave = point.setter();
    let table = html! { <table class="game-moves game-tries" onmouseleave={move |_| leave.set(None)}><tbody>{ for starts.iter().map(row) }</tbody></table> };
    let mut side = vec![
        Pane::new(say!(words, "games-moves-of", side = context.side(mover)), table)
            .kept()
            .spoiler(),
    ];
    let differences = problem.differences(life);
    if !differences.is_empty() {
        let list = html! { <ul class="padded stack game-differences">for text in differences { <li><Prose {text} /></li> }</ul> };
        side.push(Pane::new(words.say("life-file"), list).height(0.6).spoiler());
    }
    let question = steps.get(step).filter(|(_, count)| *count == 0).and_then(|&(next, _)| {
        let fate = next.fate?;
        Some(Question {
            prompt: say!(
                words,
                "life-ask",
                side = context.side(mover),
                choice = problem.moves(&[next.choice])
            ),
            choices: Fate::VARIANTS
                .iter()
                .map(|&it| Choice::new(problem.fate(Some(it)), it == fate))
                .collect(),
            several: false,
            why: self::caption(context, &problem, life, next, 0),
        })
    });
    let firsts: Vec<_> = starts.iter().map(|&(start, tried)| (tried.choice, start)).collect();
    let go_to = props.on_step("life").filter_reform(move |point| {
        firsts.iter().find(|(choice, _)| *choice == Move::Place(point)).map(|&(_, start)| start)
    });
    let on_point =
        current.is_none().then(|| Callback::from(move |point| go_to.emit(point).unwrap_or(())));
    let board = html! { <div class="game-answer"><Board {picture} {on_point} /></div> };
    let board = Pane::new(title, board).width(1.5).main();
    Some(Shown { panes: vec![vec![board], side], caption, question, ..Shown::default() })
}

/// The board after the move and so many more, with their numbers on the stones as in a book.
fn numbered(context: &Context, tried: &Try, count: usize) -> Option<Picture> {
    let (mut state, mut labels) = (context.record.state, Vec::new());
    for (number, &choice) in (1..).zip([&tried.choice].into_iter().chain(&tried.line[..count])) {
        let class = if state.turn == Side::X { "number on-black" } else { "number" };
        state.passes = 0;
        state = context.record.rules.play(&state, choice).ok()?;
        labels.extend(choice.point().map(|point| (point, number.to_string(), class)));
        labels.retain(|label| state.occupied().has(label.0));
    }
    Some(Picture { labels, ..context.picture(state) })
}

fn caption(context: &Context, problem: &Problem, life: &Life, tried: &Try, count: usize) -> String {
    let (words, mover, fate) = (context.words, context.record.state.turn, problem.fate(tried.fate));
    let choice = count.checked_sub(1).map_or(tried.choice, |index| tried.line[index]);
    let kind = match tried.fate {
        None => "unknown",
        _ if life.is_hopeless() => "idle",
        _ if life.is_right(tried) => "right",
        _ => "wrong",
    };
    let id = match count {
        0 => "life-try",
        _ if choice == Move::Pass => "life-elsewhere",
        1 => "life-reply",
        _ => "life-goes-on",
    };
    let side = context.side(if count.is_multiple_of(2) { mover } else { mover.other() });
    let made = say!(
        words,
        id,
        side = side,
        choice = problem.moves(&[choice]),
        kind = kind,
        fate = fate.as_str()
    );
    match count > 0 && count == tried.line.len() {
        true => format!("{made} {}", say!(words, "life-ends", fate = fate)),
        false => made,
    }
}
