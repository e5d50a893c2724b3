//! Text in from a file, and out to the clipboard.

use super::{Icon, icon, use_words};
use crate::engine::decode;
use crate::{glue, store};
use js_sys::Uint8Array;
use std::rc::Rc;
use stepcheck_protocol::link::MAX_MEGABYTES;
use stepcheck_protocol::{Decoded, Reading};
use stepcheck_words::{Language, Words, say};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

/// A file that has been read. Its bytes are kept, in case the encoding was guessed wrongly.
#[derive(Clone, PartialEq)]
pub struct Opened {
    pub bytes: Rc<[u8]>,
    pub decoded: Decoded,
}

#[derive(Properties, PartialEq)]
pub struct FileProps {
    pub label: AttrValue,
    /// The file, or a sentence that says why there is none.
    pub on_file: Callback<Result<Opened, String>>,
    #[prop_or_default]
    pub is_sgf: bool,
}

#[component]
pub fn FileButton(props: &FileProps) -> Html {
    let (words, on_file, is_sgf) = (use_words(), props.on_file.clone(), props.is_sgf);
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            open_file(file, is_sgf, &words, &on_file);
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

pub(super) fn open_file(
    file: File,
    is_sgf: bool,
    words: &Words,
    done: &Callback<Result<Opened, String>>,
) {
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
    let (reading, done) =
        (Reading { chosen: None, language: language(words), is_sgf }, done.clone());
    wasm_bindgen_futures::spawn_local(async move {
        let Ok(buffer) = JsFuture::from(file.array_buffer()).await else {
            return done.emit(Err(unreadable));
        };
        let bytes: Rc<[u8]> = Uint8Array::new(&buffer).to_vec().into();
        decode(&bytes.clone(), reading, move |decoded| {
            done.emit(match decoded {
                None => Err(unreadable.clone()),
                Some(decoded) if is_binary(&decoded.text) => Err(binary.clone()),
                Some(decoded) => {
                    store::announce_replacement();
                    Ok(Opened { bytes: bytes.clone(), decoded })
                }
            })
        });
    });
}

/// The browser's language, which tells Taiwan from the mainland, unless the user chose Chinese here.
fn language(words: &Words) -> String {
    let browsers = gloo_utils::window().navigator().language().unwrap_or_default();
    let is_overruled = words.language() == Language::Chinese && !browsers.starts_with("zh");
    if is_overruled { words.language().to_string() } else { browsers }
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
