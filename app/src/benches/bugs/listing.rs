//! One sheet of the pipeline as a list of lines.

use super::following::Following;
use super::lights::{Hover, Sheet};
use super::panes::Scene;
use crate::frame::Code;
use stepcheck_protocol::bugs::{Fate, Line, LineKind};
use stepcheck_words::{grouped, say};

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
        let row = |index: u32| {
            let line = &lines[index as usize];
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
            <Following class={classes!("lines", "bugs-lines", format!("bugs-sheet-{name}"))} on_hover={&self.on_hover} on_seen={&self.on_seen}
                still={matches!(self.lights.hover, Some(Hover::Line(own, _)) if own == sheet)}>
                { self.in_parts(name, lines.iter().map(|_| 1), self.lights.first(sheet), row) }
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
