//! The two panes that show a set of states: its BDD, and its patterns.

use super::Context;
use super::diagram::{Followed, GameDiagram};
use super::picture::Picture;
use crate::engine::{Run, use_answer};
use crate::frame::{Pane, Prose};
use std::rc::Rc;
use stepcheck_board::{Bits, Goal, Points, Side, State};
use stepcheck_protocol::games::{Answer, Games, Method, Pattern, Query, SetView};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

/// The latest answer about the game on show. It may be a step behind, so that nothing flickers, but
/// it is never about another board.
#[hook]
pub fn use_about(run: &Run<Games>, query: Option<Query>) -> Option<Rc<Answer>> {
    let (asked, about) = (use_answer(run, query), use_mut_ref(|| None));
    if asked.fresh {
        about.replace(Some(run.request.clone()));
    }
    asked.answer.filter(|_| about.borrow().as_ref() == Some(&run.request))
}

pub fn count(context: &Context, digits: &str) -> String {
    say!(
        context.words,
        "fixpoint-states",
        count = grouped(digits),
        one = (digits == "1").to_string()
    )
}

/// It shows the path of `followed`, or else of the position.
pub fn diagram(
    context: &Context,
    view: Option<&SetView>,
    name: &str,
    followed: Option<Followed>,
) -> Pane {
    let Context { props, words, record, point, .. } = *context;
    let title = say!(words, "games-bdd-of", set = name);
    let Some(view) = view else { return Pane::new(title, Html::default()) };
    let Some(diagram) = view.diagram.clone() else {
        let offer = html! {
            <div class="empty stack">
                <p>{ words.say("games-explicit-sets") }</p>
                <p><button type="button" onclick={props.edit(|request, _| request.method = Method::Bdd)}>{ words.say("games-use-bdds") }</button></p>
            </div>
        };
        return Pane::new(title, offer);
    };
    let (nodes, new) = diagram
        .levels
        .iter()
        .fold((0, 0), |(nodes, new), level| (nodes + level.nodes, new + level.new));
    let figures = say!(
        words,
        "games-bdd-figures",
        states = count(context, &view.states),
        nodes = grouped(nodes),
        new = grouped(new)
    );
    let position =
        || Followed { state: record.state, bits: view.position.clone(), inside: view.has_position };
    let light = point.setter();
    let body = html! {
        <GameDiagram {diagram} name={name.to_owned()} board={context.picture(record.state)} followed={followed.unwrap_or_else(position)}
            lit={**point} on_point={move |point| light.set(point)} />
    };
    Pane::new(title, body).tools(figures.into())
}

/// `kind` is `in`, `gained` or `lost`: which states of the set with this name they describe.
pub fn patterns(context: &Context, view: Option<&SetView>, kind: &str, name: &str) -> Pane {
    let words = context.words;
    let body = view.and_then(|view| view.patterns.as_ref()).map(|found| {
        let whole = (found.covered == found.wanted).to_string();
        let summary = say!(words, "games-patterns-cover", kind = kind, whole = whole, covered = grouped(&found.covered), wanted = grouped(&found.wanted));
        html! {
            <div class="patterns">
                <h4>{ say!(words, "games-patterns-of", kind = kind, set = name) }</h4>
                if found.patterns.is_empty() { <p class="empty">{ words.say("games-boards-none") }</p> } else {
                    <ul>{ for found.patterns.iter().map(|pattern| card(context, pattern, kind)) }</ul>
                    <p class="soft"><Prose text={summary} /></p>
                }
            </div>
        }
    });
    Pane::new(words.say("games-patterns"), body.unwrap_or_default())
}

fn card(context: &Context, pattern: &Pattern, kind: &str) -> Html {
    let (words, example) = (context.words, pattern.example);
    let state = State {
        stones: example.stones.map(|stones| stones & !pattern.free),
        ko: example.ko.filter(|_| pattern.same_header),
        ..example
    };
    let picture = Picture { unknown: pattern.free, ..context.picture(state) };
    let mover = picture.style.side(words, state.turn);
    let turn = match (pattern.over, pattern.same_header) {
        (true, _) => words.say("games-sample-over"),
        (false, true) => say!(words, "games-pattern-turn", side = mover, passes = state.passes),
        (false, false) => say!(words, "games-to-move", side = mover, passes = 0),
    };
    let description = match line(context, &state, pattern.free) {
        Some((side, stones)) => {
            say!(words, "games-pattern-line", count = stones, side = side.to_string(), turn = turn)
        }
        None => turn,
    };
    html! {
        <li>
            { picture.small() }
            <div>
                <p><b>{ count(context, &pattern.states) }</b>if pattern.wanted != pattern.states { { say!(words, "games-pattern-changed", kind = kind, count = grouped(&pattern.wanted)) } }</p>
                <span>{ description }</span>
                if pattern.images > 0 { <span class="soft">{ say!(words, "games-pattern-images", count = pattern.images) }</span> }
            </div>
        </li>
    }
}

/// Whose stones they are and how many, if all that a pattern says is about one side's line.
fn line(Context { record, .. }: &Context, state: &State, free: Points) -> Option<(Side, u32)> {
    let Goal::Line(lines) = &record.rules.goal else { return None };
    let said = record.rules.grid.all & !free & !record.state.occupied();
    let lines =
        lines.iter().filter(|&&line| !said.is_empty() && !said.meets(!line) && !line.meets(free));
    let owned = lines.flat_map(|&line| Side::BOTH.map(|side| (line, side)));
    let owned = owned.filter(|&(line, side)| !state.of(side.other()).meets(line));
    let counted = owned.map(|(line, side)| (side, (state.of(side) & line).count()));
    counted.filter(|&(_, stones)| stones > 1).max_by_key(|&(_, stones)| stones)
}
