//! Lets the keyboard scroll a page of text.
//!
//! A browser scrolls whatever holds the focus, and here only `main` scrolls. After a reload, or a
//! click in the header, the focus is outside it.

use crate::frame::is_typing;
use gloo_events::EventListener;
use gloo_utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const KEYS: [&str; 7] = ["PageDown", "PageUp", "ArrowDown", "ArrowUp", "Home", "End", " "];

/// Moves the focus to `main` as such a key goes down, just before the browser acts on it.
#[hook]
pub fn use_scrolling_keys() {
    use_effect_with((), |()| {
        let listener = EventListener::new(&document(), "keydown", |event| {
            let _ = event.dyn_ref().and_then(page_to_scroll).map(|main| main.focus());
        });
        move || drop(listener)
    });
}

fn page_to_scroll(event: &KeyboardEvent) -> Option<HtmlElement> {
    if !KEYS.contains(&event.key().as_str()) || is_typing(event) {
        return None;
    }
    let main = document().query_selector("main:has(> .course, > .home)").ok()??;
    let target: Element = event.target_dyn_into()?;
    let presses_button = event.key() == " " && target.tag_name() == "BUTTON";
    (!presses_button && !main.contains(Some(&target))).then(|| main.unchecked_into())
}
