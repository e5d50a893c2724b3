//! A run's standard input, whole and as one would type it.

use crate::frame::{copy, use_words};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct InputProps {
    pub label: AttrValue,
    pub bytes: Vec<u8>,
}

/// The text itself, if a keyboard can give it.
fn typed(bytes: &[u8]) -> Option<&str> {
    let is_typable = |letter: char| !letter.is_control() || matches!(letter, '\n' | '\t');
    str::from_utf8(bytes).ok().filter(|text| text.chars().all(is_typable))
}

/// A shell command that prints the bytes.
fn command(bytes: &[u8]) -> String {
    let is_plain = |byte: u8| byte == b' ' || byte.is_ascii_alphanumeric();
    let letter =
        |&byte: &u8| if is_plain(byte) { char::from(byte).into() } else { format!("\\{byte:03o}") };
    format!("printf '{}'", bytes.iter().map(letter).collect::<String>())
}

#[component]
pub fn Input(InputProps { label, bytes }: &InputProps) -> Html {
    let (words, tried) = (use_words(), use_state_eq(|| None));
    let text = typed(bytes).map_or_else(|| command(bytes), Into::into);
    let copied = tried.as_ref().filter(|(about, _)| *about == text).map(|&(_, copied)| copied);
    let onclick = {
        let (tried, text) = (tried.setter(), text.clone());
        move |_| {
            let (tried, about) = (tried.clone(), text.clone());
            copy(&text, move |copied| tried.set(Some((about, copied))));
        }
    };
    html! {
        <div class="stack">
            <h4>{ label }</h4>
            if typed(bytes).is_none() { <p class="soft">{ words.say("loops-input-untypable") }</p> }
            <div class="loops-input">
                <pre tabindex="0">{ text }</pre>
                <button type="button" {onclick}>{ words.say(if copied == Some(true) { "copied" } else { "copy" }) }</button>
            </div>
            if copied == Some(false) { <p class="note warn" role="alert">{ words.say("copy-refused") }</p> }
        </div>
    }
}

#[test]
fn bytes_that_no_key_gives_are_shown_as_a_command() {
    assert_eq!((typed(b"1 2\n"), typed(b"a\0")), (Some("1 2\n"), None));
    assert_eq!(command(b"a\0'1"), r"printf 'a\000\0471'");
}
