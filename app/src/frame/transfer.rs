//! Text in from a file, and out to the clipboard.

use super::{Icon, icon, use_words};
use crate::engine::read_file;
use crate::{glue, store};
use stepcheck_protocol::link::MAX_MEGABYTES;
use stepcheck_words::{Words, say};
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct FileProps {
    pub label: AttrValue,
    /// The file's text, or a sentence that says why there is none.
    pub on_file: Callback<Result<String, String>>,
}

#[component]
pub fn FileButton(props: &FileProps) -> Html {
    let (words, on_file) = (use_words(), props.on_file.clone());
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            open_file(file, &words, &on_file);
        }
        input.set_value("");
    };
    html! {
        <label class="button quiet">
            { icon(Icon::Open) }{ &props.label }
            <input type="file" class="unseen" {onchange} />
        </label>
    }
}

pub(super) fn open_file(file: File, words: &Words, done: &Callback<Result<String, String>>) {
    if file.size() > (MAX_MEGABYTES << 20) as f64 {
        return done.emit(Err(say!(
            words,
            "file-too-large",
            name = file.name(),
            megabytes = MAX_MEGABYTES
        )));
    }
    let unreadable = say!(words, "file-unreadable", name = file.name());
    let binary = say!(words, "file-not-text", name = file.name());
    let check = move |text: Option<String>| match text {
        None => Err(unreadable.clone()),
        Some(text) if is_binary(&text) => Err(binary.clone()),
        Some(text) => {
            store::announce_replacement();
            Ok(text)
        }
    };
    read_file(file, done.reform(check));
}

/// Text has no zero byte, and hardly any control character other than white space.
fn is_binary(text: &str) -> bool {
    let controls = text.chars().filter(|&letter| letter.is_control() && !letter.is_whitespace());
    text.contains('\0') || controls.count() > 2 + text.len() / 100
}

/// Offers `text` to the clipboard, and tells `done` whether it was taken. A frame's often is not.
pub fn copy(text: &str, done: impl FnOnce(bool) + 'static) {
    let text = text.to_owned();
    wasm_bindgen_futures::spawn_local(async move { done(glue::copy(&text).await.is_truthy()) });
}
