//! Text in from a file, and out to the clipboard.

use super::{Icon, icon, use_words};
use crate::engine::read_file;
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
    read_file(
        file,
        done.reform(move |text: Option<String>| text.ok_or_else(|| unreadable.clone())),
    );
}

/// Copies to the clipboard where the browser allows it; false where it does not.
pub fn copy(text: &str) -> bool {
    let clipboard = gloo_utils::window().navigator().clipboard();
    let allowed = !clipboard.is_undefined();
    if allowed {
        let _ = clipboard.write_text(text);
    }
    allowed
}
