//! A list of clauses, shown a page at a time so that a step costs the same however many there are.

use super::lights::hovering;
use super::{Hover, Lights};
use crate::draw::clipped;
use crate::frame::{Icon, icon_button, use_words};
use stepcheck_protocol::sat::{ClauseId, Literal, Problem};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

/// A list of up to two pages is shown whole.
const PAGE_ROWS: usize = 20;
/// A clause is cut short after this many literals in a list, and this many letters in a sentence.
const LISTED_LITERALS: usize = 12;
const QUOTED_LETTERS: usize = 44;

pub fn quoted(problem: &Problem, clause: &[Literal]) -> String {
    clipped(&problem.show_clause(clause), QUOTED_LETTERS)
}

/// How a literal is drawn. Colour is never the only cue: a true one is bold, and a false one is crossed out.
#[derive(Default, PartialEq)]
pub struct Look {
    pub value: Option<bool>,
    pub is_watched: bool,
}

/// One numbered clause, with a word on its state.
pub fn row(
    problem: &Problem,
    (id, clause): (ClauseId, &[Literal]),
    look: impl Fn(Literal) -> Look,
    state: &str,
    mut class: Classes,
    lights: &Lights,
) -> Html {
    // What is cut off a long clause is false, as far as that is possible.
    let mut listed = clause.to_vec();
    if listed.len() > LISTED_LITERALS {
        listed.sort_by_key(|&literal| look(literal).value == Some(false));
    }
    let drawn = |&literal: &Literal| {
        (problem.show(literal), look(literal), lights.variable(literal.variable()))
    };
    let literals = Vec::from_iter(listed.iter().take(LISTED_LITERALS).map(drawn));
    class.push(lights.clause(problem, id));
    html! { <Row {id} {literals} length={clause.len()} state={state.to_owned()} {class} on_hover={&lights.on_hover} /> }
}

#[derive(Properties, PartialEq)]
struct RowProps {
    id: ClauseId,
    /// Each with its class if it is hovered.
    literals: Vec<(String, Look, Option<&'static str>)>,
    length: usize,
    state: AttrValue,
    class: Classes,
    on_hover: Callback<Option<Hover>>,
}

#[component]
fn Row(RowProps { id, literals, length, state, class, on_hover }: &RowProps) -> Html {
    let literal = |(at, (text, look, hover)): (usize, &(String, Look, Option<&'static str>))| {
        let value = look.value.map(|value| if value { "true" } else { "false" });
        let class = classes!(value, look.is_watched.then_some("watched"), *hover);
        html! { <>{ if at > 0 { " ∨ " } else { "" } }<span {class}>{ text }</span></> }
    };
    let rest = match *length {
        0 => "□",
        length if length > literals.len() => " ∨ …",
        _ => "",
    };
    let [onmouseenter, onmouseleave] = hovering(on_hover, Hover::Clause(*id));
    html! {
        <li class={class.clone()} {onmouseenter} {onmouseleave}>
            <i>{ id.to_string() }</i>
            <span class="sat-literals">{ for literals.iter().enumerate().map(literal) }{ rest }</span>
            <small>{ state }</small>
        </li>
    }
}

#[derive(Properties, PartialEq)]
pub struct PagedProps {
    pub count: usize,
    /// The row to turn to.
    pub focus: usize,
    pub row: Callback<usize, Html>,
}

#[component]
pub fn Paged(&PagedProps { count, focus, ref row }: &PagedProps) -> Html {
    // A page that the user has turned to stays until the focus moves.
    let (words, turned) = (use_words(), use_state_eq(|| None));
    let length = if count <= 2 * PAGE_ROWS { 2 * PAGE_ROWS } else { PAGE_ROWS };
    let page = turned.filter(|&(at, _)| at == focus).map_or(focus / length, |(_, page)| page);
    let pages = count.div_ceil(length).max(1);
    let page = page.min(pages - 1);
    let rows = page * length..count.min((page + 1) * length);
    let turn = |sign, id: &str, by: usize| {
        let turned = turned.setter();
        icon_button(
            sign,
            words.say(id),
            (move |_| turned.set(Some((focus, (page + by) % pages)))).into(),
        )
    };
    html! {
        <>
            <ol class="lines sat-clauses">{ for rows.clone().map(|at| row.emit(at)) }</ol>
            if pages > 1 {
                <p class="sat-pages">
                    { turn(Icon::Previous, "sat-page-previous", pages - 1) }
                    { say!(words, "sat-page", first = grouped(rows.start + 1), last = grouped(rows.end), count = grouped(count)) }
                    { turn(Icon::Next, "sat-page-next", 1) }
                </p>
            }
        </>
    }
}
