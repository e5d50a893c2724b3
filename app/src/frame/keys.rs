//! The one set of keys: arrows, a presenter's clicker, Home, End and Space.

use super::Mode;
use web_sys::{Element, KeyboardEvent};
use yew::TargetCast;

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    First,
    Previous,
    PlayOrPause,
    Next,
    Last,
}

/// Whether the key belongs to a field, a dialog or a shortcut of the browser's.
pub fn is_typing(event: &KeyboardEvent) -> bool {
    let modified = event.ctrl_key() || event.meta_key() || event.alt_key();
    let fields = "input:not([type=range], [type=checkbox]), textarea, select, [contenteditable=true], dialog:not(:has(.bench))";
    modified || event.default_prevented() || is_within(event, fields)
}

fn is_within(event: &KeyboardEvent, selector: &str) -> bool {
    event
        .target_dyn_into::<Element>()
        .is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}

pub fn read(event: &KeyboardEvent, mode: &Mode) -> Option<Move> {
    // In a lesson these keys scroll, unless it is being presented.
    let clicker = !mode.lecture && !is_within(event, ":root:not(.presenting) .course");
    match event.key().as_str() {
        _ if is_typing(event) || !mode.embedded && is_within(event, "dialog") => None,
        "ArrowRight" => Some(Move::Next),
        "ArrowLeft" => Some(Move::Previous),
        "PageDown" if clicker => Some(Move::Next),
        "PageUp" if clicker => Some(Move::Previous),
        "Home" => Some(Move::First),
        "End" => Some(Move::Last),
        " " if !is_within(event, "button, input, summary, [role=button]") => {
            Some(Move::PlayOrPause)
        }
        _ => None,
    }
}
