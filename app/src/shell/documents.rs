//! The menu of a bench's examples and the user's drafts.

use super::drafts::{self, Draft};
use super::examples;
use crate::frame::{Icon, icon, use_words};
use crate::store::use_storage;
use serde_json::Value;
use stepcheck_protocol::Kind;
use wasm_bindgen::JsValue;
use yew::prelude::*;

const PREVIEW_LETTERS: usize = 60;

#[derive(Properties, PartialEq)]
pub struct DocumentsProps {
    pub bench: Kind,
}

#[component]
pub fn Documents(&DocumentsProps { bench }: &DocumentsProps) -> Html {
    let (words, _) = (use_words(), use_storage());
    let drafts = drafts::of(bench);
    let draft = |(id, draft): &(String, Draft)| {
        let time = js_sys::Date::new(&draft.saved_at.into())
            .to_locale_string(&words.language().to_string(), &JsValue::UNDEFINED);
        let (doomed, question) = (id.clone(), words.say("drafts-remove"));
        let onclick = move |_| {
            if gloo_utils::window().confirm_with_message(&question) == Ok(true) {
                drafts::remove(&doomed);
            }
        };
        html! {
            <div class="draft">
                <a href={format!("#/draft/{id}")}><span>{ String::from(time) }</span><code>{ preview(&draft.scene.request) }</code></a>
                <button type="button" aria-label={words.say("remove")} {onclick}>{ icon(Icon::Cross) }</button>
            </div>
        }
    };
    html! {
        <>
            for example in examples::of(bench) { <a href={example.href()}>{ words.text(&example.title) }</a> }
            if !drafts.is_empty() {
                <h2>{ words.say("drafts") }</h2>
                { for drafts.iter().map(draft) }
                <a href="#/backup">{ words.say("backup") }</a>
            }
        </>
    }
}

/// The start of a board and its moves, or of a text, on one line.
fn preview(request: &Value) -> String {
    let setup = &request["setup"];
    let moves = setup["moves"].as_array().into_iter().flatten();
    let texts = [&setup["position"]].into_iter().chain(moves).chain([&request["source"]]);
    let lines = texts.filter_map(Value::as_str).flat_map(str::lines).map(str::trim);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.collect::<Vec<_>>().join(" ").chars().take(PREVIEW_LETTERS).collect()
}
