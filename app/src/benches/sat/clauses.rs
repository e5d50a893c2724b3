//! A list of clauses, shown a page at a time so that a step costs the same however many there are.

use super::{Hover, Lights};
use crate::draw::clipped;
use crate::frame::{Icon, icon_button, use_words};
use stepcheck_protocol::sat::{ClauseId, Literal, Problem};
use stepcheck_words::{grouped, say};
use yew::prelude::*;

const PAGE_ROWS: usize = 40;
/// A clause is cut short after this many literals in a list, and this many letters in a sentence.
const LISTED_LITERALS: usize = 12;
const QUOTED_LETTERS: usize = 44;

pub fn quoted(problem: &Problem, clause: &[Literal]) -> String {
    clipped(&problem.show_clause(clause), QUOTED_LETTERS)
}

/// How a literal is drawn. Colour is never the only cue: a true one is bold, and a false one is crossed out.
#[derive(Default)]
pub struct Look {
    pub value: Option<bool>,
    pub is_watched: bool,
}

pub fn literals(
    problem: &Problem,
    clause: &[Literal],
    lights: &Lights,
    look: impl Fn(Literal) -> Look,
) -> Html {
    let literal = |(at, &literal): (usize, &Literal)| {
        let Look { value, is_watched } = look(literal);
        let value = value.map(|value| if value { "true" } else { "false" });
        let class =
            classes!(value, is_watched.then_some("watched"), lights.variable(literal.variable()));
        html! { <>{ if at > 0 { " ∨ " } else { "" } }<span {class}>{ problem.show(literal) }</span></> }
    };
    let rest = match clause.len() {
        0 => "□",
        length if length > LISTED_LITERALS => " ∨ …",
        _ => "",
    };
    // What is cut off a long clause is false, as far as that is possible.
    let mut listed = clause.to_vec();
    if listed.len() > LISTED_LITERALS {
        listed.sort_by_key(|&literal| look(literal).value == Some(false));
    }
    html! { <span class="sat-literals">{ for listed.iter().take(LISTED_LITERALS).enumerate().map(literal) }{ rest }</span> }
}

/// One numbered clause, with a word on its state.
pub fn row(
    problem: &Problem,
    id: ClauseId,
    body: Html,
    state: Html,
    mut class: Classes,
    lights: &Lights,
) -> Html {
    let [onmouseenter, onmouseleave] = lights.hovering(Hover::Clause(id));
    class.push(lights.clause(problem, id));
    html! { <li {class} {onmouseenter} {onmouseleave}><i>{ id.to_string() }</i>{ body }<small>{ state }</small></li> }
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
    let page = turned.filter(|&(at, _)| at == focus).map_or(focus / PAGE_ROWS, |(_, page)| page);
    let pages = count.div_ceil(PAGE_ROWS).max(1);
    let page = page.min(pages - 1);
    let rows = page * PAGE_ROWS..count.min((page + 1) * PAGE_ROWS);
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
