//! The call stack and the heap: variables as boxes, arrays as rows, pointers as arrows.

use super::arrows::{Arrows, place};
use crate::frame::use_words;
use std::rc::Rc;
use stepcheck_protocol::Span;
use stepcheck_protocol::run::{Area, AreaKind, Cell, Content, Moment, Shape, Variable};
use stepcheck_words::{Words, grouped, say};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct MemoryProps {
    pub moment: Rc<Moment>,
    /// The declaration of the variable under the pointer, here or in the editor.
    pub hovered: Option<Span>,
    pub on_hover: Callback<Option<Span>>,
}

#[component]
pub fn Memory(props: &MemoryProps) -> Html {
    let words = use_words();
    let areas = &props.moment.areas;
    let innermost = areas.iter().rposition(|area| matches!(area.kind, AreaKind::Call { .. }));
    let areas = areas
        .iter()
        .enumerate()
        .map(|(index, each)| area(&words, props, each, Some(index) == innermost));
    html! { <Arrows moment={props.moment.clone()}>{ for areas }</Arrows> }
}

fn area(words: &Words, props: &MemoryProps, area: &Area, is_running: bool) -> Html {
    let title = match &area.kind {
        AreaKind::OmittedCalls => {
            return html! { <p class="run-omitted">{ say!(words, "run-more-calls", count = grouped(area.omitted)) }</p> };
        }
        AreaKind::Statics => words.say("run-statics").into(),
        AreaKind::Heap => words.say("run-heap").into(),
        AreaKind::Call { function, .. } => html! {
            <><code>{ format!("{function}()") }</code><small>{ words.say(if is_running { "run-call-running" } else { "run-call-waiting" }) }</small></>
        },
    };
    html! {
        <section class={classes!("run-area", is_running.then_some("running"), (area.kind == AreaKind::Heap).then_some("heap"))}>
            <h4>{ title }</h4>
            <div class="run-variables">
                { for area.variables.iter().map(|each| variable(words, props, each)) }
                if area.omitted > 0 {
                    <p class="run-omitted">{ say!(words, "run-more", count = grouped(area.omitted)) }</p>
                }
            </div>
        </section>
    }
}

fn variable(
    words: &Words,
    props: &MemoryProps,
    Variable { name, ty, span, shape: value }: &Variable,
) -> Html {
    let span = *span;
    html! {
        <div class={classes!("run-variable", (props.hovered == Some(span)).then_some("hover"))} data-name={name.clone()}
            onmouseenter={props.on_hover.reform(move |_| Some(span))} onmouseleave={props.on_hover.reform(|_| None)}>
            <div class="run-name"><b>{ name }</b><small>{ ty }</small></div>
            { shape(words, value) }
        </div>
    }
}

fn shape(words: &Words, value: &Shape) -> Html {
    let labelled = |label: String, part: &Shape| {
        html! {
            <div class="run-part">{ shape(words, part) }<small>{ label }</small></div>
        }
    };
    match value {
        Shape::Cell(value) => cell(words, value),
        Shape::Record(fields) => html! {
            <div class="run-row record">{ for fields.iter().map(|(name, field)| labelled(name.clone(), field)) }</div>
        },
        Shape::Array { length, elements } => {
            let is_flat = elements.iter().all(|(_, element)| matches!(element, Shape::Cell(_)));
            let gap =
                |is_there: bool| html! { if is_there { <span class="run-gap">{ "…" }</span> } };
            let following = elements.iter().skip(1).map(|(index, _)| index).chain([length]);
            let parts = elements.iter().zip(following).map(|((index, element), next)| {
                html! { <>{ labelled(index.to_string(), element) }{ gap(index + 1 < *next) }</> }
            });
            html! { <div class={if is_flat { "run-row" } else { "run-rows" }}>{ for parts }</div> }
        }
    }
}

fn cell(words: &Words, cell: &Cell) -> Html {
    let (class, text, title) = match &cell.content {
        Content::Text(text) => ("value", text.clone(), cell.path.clone()),
        Content::Uninitialised => ("unset", "?".into(), words.say("run-uninitialised")),
        Content::Dangling => {
            ("dangling", words.say("run-dangling"), words.say("run-dangling-means"))
        }
        Content::Pointer(_, target) => ("pointer", format!("&{target}"), cell.path.clone()),
    };
    html! {
        <span class={classes!("run-cell", class, cell.is_changed.then_some("changed"))} {title} data-path={cell.path.clone()}
            data-at={cell.address.map(place)}>{ text }</span>
    }
}
