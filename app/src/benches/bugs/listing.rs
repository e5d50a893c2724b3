//! One sheet of the pipeline as a list of lines.

use super::code::Code;
use super::lights::{Hover, Sheet};
use super::panes::Scene;
use stepcheck_protocol::bugs::{Fate, Line, LineKind};
use stepcheck_words::{grouped, say};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// Deeper lines are not indented further, so that they stay in the pane.
const DEEPEST_INDENT: u16 = 8;

/// What a listing shows besides its text.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    /// The lines after the step's are still to come.
    Growing,
    Sliced,
    Costs,
    Values,
}

impl Scene<'_> {
    pub fn listing(&self, sheet: Sheet, look: Look) -> Html {
        let lines = sheet.lines(self.pipeline);
        let shown =
            if look == Look::Growing && !self.is_last { self.step.lines.end } else { u32::MAX };
        let costliest = self.pipeline.cnf.costs.iter().copied().max().unwrap_or(0).max(1);
        let row = |(index, line): (u32, &Line)| {
            let fate = Some(line.fate).filter(|&fate| look == Look::Sliced && fate != Fate::Kept);
            let class = classes!(
                self.lights.class(sheet, index),
                format!("bugs-{}", line.kind),
                fate.map(|fate| if fate == Fate::Sliced { "struck" } else { "bugs-folded" }),
                (index >= shown).then_some("bugs-ahead"),
            );
            let aside = match look {
                Look::Costs => self.pipeline.cnf.costs.get(index as usize).map(|&cost| {
                    html! { <span class="bugs-cost" style={format!("--share: {}", cost as f64 / costliest as f64)}>{ grouped(cost) }</span> }
                }),
                Look::Values => self.pipeline.solving.values.get(index as usize).cloned().flatten().map(|value| html! { <b class="bugs-value">{ value }</b> }),
                _ if fate == Some(Fate::Folded) => Some(html! { <small>{ self.words.say("bugs-folded") }</small> }),
                _ => line.value.as_ref().map(|value| html! { <small>{ "= " }{ value }</small> }),
            };
            let previous = index.checked_sub(1).and_then(|previous| lines.get(previous as usize));
            let starts_goal = line.kind == LineKind::Goal
                && previous.is_none_or(|previous| previous.kind != LineKind::Goal);
            let heading = starts_goal
                .then(|| say!(self.words, "bugs-goal", ways = lines.len() - index as usize));
            html! {
                <li {class} style={format!("--depth: {}", line.depth.min(DEEPEST_INDENT))} data-heading={heading} onmouseenter={self.hovering(sheet, index)}>
                    if sheet == Sheet::Formula { <i aria-hidden="true">{ connective(previous, line) }</i> }
                    <span class="bugs-text">{ self.text(sheet, line) }</span>{ aside }
                </li>
            }
        };
        let name: &'static str = sheet.into();
        html! {
            <Following class={classes!("lines", "bugs-lines", format!("bugs-sheet-{name}"))} on_hover={&self.on_hover}
                still={matches!(self.lights.hover, Some(Hover::Line(own, _)) if own == sheet)}>
                { for (0..).zip(lines).map(row) }
                if self.pipeline.truncated { <li class="soft bugs-more">{ self.words.say("bugs-truncated") }</li> }
            </Following>
        }
    }

    pub fn hovering(&self, sheet: Sheet, line: u32) -> Callback<MouseEvent> {
        self.on_hover.reform(move |_| Some(Hover::Line(sheet, line)))
    }

    pub fn text(&self, sheet: Sheet, line: &Line) -> Html {
        let (words, text) = (self.words, line.text.as_str());
        match (sheet, line.kind) {
            (_, LineKind::Round) => say!(words, "bugs-round", round = text).into(),
            (_, LineKind::Call) => say!(words, "bugs-inlined", call = text).into(),
            (Sheet::Formula, LineKind::Input) => {
                html! { <><Code text={text.to_owned()} /><small>{ " " }{ words.say("bugs-free") }</small></> }
            }
            _ => html! { <Code text={text.to_owned()} /> },
        }
    }
}

/// The formula is a conjunction, which ends in a disjunction of the ways to fail.
fn connective(previous: Option<&Line>, line: &Line) -> &'static str {
    match (previous.map(|previous| previous.kind), line.kind) {
        (None, _) | (_, LineKind::Input) => "",
        (Some(LineKind::Goal), LineKind::Goal) => "∨",
        (_, LineKind::Goal) => "",
        _ => "∧",
    }
}

#[derive(Properties, PartialEq)]
pub struct FollowingProps {
    pub class: Classes,
    /// The pointer is in it, so it must not move.
    pub still: bool,
    pub on_hover: Callback<Option<Hover>>,
    pub children: Html,
}

/// A list that scrolls its pane to whatever becomes lit.
#[component]
pub fn Following(props: &FollowingProps) -> Html {
    let (node, followed) = (use_node_ref(), use_mut_ref(|| None));
    let (list, still) = (node.clone(), props.still);
    use_effect(move || {
        let Some(list) = list.cast::<Element>() else { return };
        let find = |selector| list.query_selector(selector).ok()??.dyn_into::<HtmlElement>().ok();
        let (hovered, current) = (find(".hover").filter(|_| !still), find(".current"));
        // Going back to the step's line when the pointer leaves would undo the user's scrolling.
        let moved = followed.replace(current.clone()) != current;
        if let Some((row, pane)) = hovered.or(current.filter(|_| moved)).zip(list.parent_element())
        {
            let (top, room) = (row.offset_top() - pane.scroll_top(), pane.client_height());
            if top < 0 || top + 3 * row.offset_height().min(room / 6) > room {
                pane.set_scroll_top(row.offset_top() - room / 3);
            }
        }
    });
    html! { <ol ref={node} class={props.class.clone()} onmouseleave={props.on_hover.reform(|_| None)}>{ props.children.clone() }</ol> }
}
