//! The Chains stage: the engine's union-find, stepped through the last move.

use super::board::Board;
use super::picture::Picture;
use super::{Context, Shown};
use crate::frame::{Choice, Pane, Prose, Question};
use stepcheck_board::{Bits, ChainStep, Chains, Move, Point, Points, Record, Side, State};
use stepcheck_words::{games, say};
use yew::prelude::*;

/// The chains before the last move, and after each thing that it did to them.
pub fn frames(Record { rules, history, state }: &Record) -> Vec<(Option<ChainStep>, Chains)> {
    let Some(&(before, Move::Place(point))) = history.last() else {
        return vec![(None, Chains::of(&rules.grid, state))];
    };
    let mut chains = Chains::of(&rules.grid, &before);
    let mut frames = vec![(None, chains.clone())];
    chains.play(&rules.grid, before.turn, point, |step, chains| {
        frames.push((Some(step), chains.clone()))
    });
    frames
}

pub fn show(context: &Context) -> Option<Shown> {
    let Context { words, record, step, point: hovered, .. } = *context;
    let (frames, grid) = (frames(record), &record.rules.grid);
    let (done, chains) = frames.get(step)?;
    let played = record.history.last().and_then(|(_, choice)| choice.point());
    let state = State {
        stones: chains.stones,
        ko: record.state.ko.filter(|_| step + 1 == frames.len()),
        ..record.state
    };
    let members = |root: Point| {
        Points::of(state.occupied().points().filter(|&stone| chains.root(stone) == root))
    };
    let names = |points: Points| grid.names(points).join(" ");
    let shown = state.occupied() & context.style.shown();
    let roots: Vec<Point> =
        state.occupied().points().filter(|&stone| chains.parent(stone) == stone).collect();
    let in_question = match done {
        Some(ChainStep::Captured { stones }) => *stones,
        Some(_) => played.map_or(Points::none(), |point| members(chains.root(point))),
        None => Points::none(),
    };
    let under_pointer =
        hovered.filter(|&point| state.occupied().has(point)).map(|stone| chains.root(stone));
    let lit = under_pointer.map_or(in_question, members);
    let tone = |root| if chains.pseudo_liberties(root) == 0 { "bad" } else { "info" };
    let labels = roots
        .iter()
        .filter(|&&root| shown.has(root))
        .map(|&root| (root, chains.pseudo_liberties(root).to_string(), tone(root)))
        .collect();
    let picture = Picture { labels, lit, ..context.picture(state) };
    let arrows = shown.points().filter(|&stone| chains.parent(stone) != stone).map(|stone| {
        let ((x, y), (to_x, to_y)) = (picture.centre(stone), picture.centre(chains.parent(stone)));
        let (length, degrees) = ((to_x - x).hypot(to_y - y) - 15.0, (to_y - y).atan2(to_x - x).to_degrees());
        html! { <path class="chain-parent" transform={format!("translate({x} {y}) rotate({degrees:.0})")} d={format!("M0 0H{length:.1}m-5-4l5 4-5 4")} /> }
    });
    let row = |&root: &Point| {
        let (stones, hover) = (members(root), hovered.setter());
        let liberties = grid.beside(stones) & !state.occupied();
        html! {
            <tr class={stones.meets(lit).then_some("hover")} onmouseenter={move |_| hover.set(Some(root))}>
                <td>{ games::side(words, &record.rules, state.at(root).unwrap_or(Side::X)) }{ " " }<code>{ names(stones) }</code></td>
                <td>{ chains.pseudo_liberties(root) }</td>
                <td>{ liberties.count() }</td>
            </tr>
        }
    };
    let leave = hovered.setter();
    let table = html! {
        <table class="game-chains" onmouseleave={move |_| leave.set(None)}>
            <thead><tr>for id in ["games-chain", "games-pseudo", "games-liberties"] { <th><Prose text={words.say(id)} /></th> }</tr></thead>
            <tbody>{ for roots.iter().map(row) }</tbody>
        </table>
    };
    let caption = |(done, chains): &(Option<ChainStep>, Chains)| {
        let point = played.map(|point| grid.name(point)).unwrap_or_default();
        match *done {
            None => say!(
                words,
                if frames.len() > 1 { "games-chains-before" } else { "games-chains-still" },
                point = point
            ),
            Some(ChainStep::Put) => say!(
                words,
                "games-chains-put",
                point = point,
                count = played.map_or(0, |point| chains.pseudo_liberties(point))
            ),
            Some(ChainStep::Merged { root, counts: [one, other] }) => {
                say!(
                    words,
                    "games-chains-merged",
                    root = grid.name(root),
                    one = one,
                    other = other,
                    sum = chains.pseudo_liberties(root)
                )
            }
            Some(ChainStep::Captured { stones }) => {
                say!(words, "games-chains-captured", stones = names(stones))
            }
        }
    };
    let question = frames.get(step + 1).zip(played).map(|(next, point)| {
        let count = next.1.pseudo_liberties(point);
        let options = count.saturating_sub(step as u16 % 3 + 1)..;
        Question {
            prompt: say!(words, "games-ask-pseudo", point = grid.name(point)),
            choices: options
                .take(4)
                .map(|option| Choice::new(option.to_string(), option == count))
                .collect(),
            several: false,
            why: caption(next),
        }
    });
    let hover = hovered.setter();
    let board = html! { <Board picture={picture.clone()} on_hover={move |point| hover.set(point)}>{ for arrows }</Board> };
    Some(Shown {
        panes: vec![
            vec![Pane::new(words.say("games-union-find"), board).width(1.1).main()],
            vec![Pane::new(words.say("games-stage-chains"), table).kept()],
        ],
        caption: caption(frames.get(step)?),
        question,
        ..Shown::default()
    })
}
