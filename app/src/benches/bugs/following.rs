//! A long list that scrolls to whatever is lit, and is drawn only where it has come into view.

use super::lights::Hover;
use super::panes::Scene;
use crate::frame::reveal;
use gloo_events::EventListener;
use std::ops::Range;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// A list is drawn in parts of about this many lines.
const PART_LINES: usize = 48;

impl Scene<'_> {
    /// The items of the list `name`, whose heights are given in lines. A part that has not been
    /// seen, and holds no item of `focus`, is a blank of about its height.
    pub fn in_parts(
        &self,
        name: &str,
        heights: impl Iterator<Item = usize>,
        focus: [Option<u32>; 2],
        item: impl Fn(u32) -> Html,
    ) -> Html {
        let mut parts: Vec<(Range<u32>, usize)> = Vec::new();
        for (index, height) in (0..).zip(heights) {
            match parts.last_mut() {
                Some((items, lines)) if *lines < PART_LINES => {
                    (items.end, *lines) = (index + 1, *lines + height)
                }
                _ => parts.push((index..index + 1, height)),
            }
        }
        let part = |(items, lines): (Range<u32>, usize)| {
            let id = format!("{name} {}", items.start);
            let is_lit = focus.iter().flatten().any(|lit| items.contains(lit));
            if items.start == 0 || is_lit || self.seen.contains(&id) {
                items.map(&item).collect()
            } else {
                html! { <li class="bugs-unseen" aria-hidden="true" data-part={id} style={format!("--lines: {lines}")} /> }
            }
        };
        parts.into_iter().map(part).collect()
    }
}

#[derive(Properties, PartialEq)]
pub struct FollowingProps {
    pub class: Classes,
    /// The pointer is in it, so it must not move.
    pub still: bool,
    pub on_hover: Callback<Option<Hover>>,
    /// Told of a blank part that has come into view.
    pub on_seen: Callback<String>,
    pub children: Html,
}

#[component]
pub fn Following(props: &FollowingProps) -> Html {
    let node = use_node_ref();
    let (list, still, on_seen) = (node.clone(), props.still, props.on_seen.clone());
    use_effect(move || {
        let placed = list.cast::<Element>().and_then(|list| Some((list.parent_element()?, list)));
        let listener = placed.map(|(pane, list)| {
            // The pane itself follows the step's line.
            if let Some(row) = list.query_selector(".hover").ok().flatten().filter(|_| !still) {
                reveal(&pane, &row);
            }
            let look = move |pane: &Element| {
                blank_in_view(pane, &list).into_iter().for_each(|id| on_seen.emit(id))
            };
            look(&pane);
            EventListener::new(&pane.clone(), "scroll", move |_| look(&pane))
        });
        move || drop(listener)
    });
    html! { <ol ref={node} class={props.class.clone()} onmouseleave={props.on_hover.reform(|_| None)}>{ props.children.clone() }</ol> }
}

fn blank_in_view(pane: &Element, list: &Element) -> Option<String> {
    let mut rows = std::iter::successors(
        list.query_selector("[data-part]").ok()?,
        Element::next_element_sibling,
    );
    rows.find_map(|row| {
        let (id, row) = (row.get_attribute("data-part")?, row.unchecked_ref::<HtmlElement>());
        let top = row.offset_top() - pane.scroll_top();
        (top < pane.client_height() && top + row.offset_height() > 0).then_some(id)
    })
}
