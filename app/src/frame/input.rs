//! A run's standard input, whole and as one would type it.

use super::{Dialog, copy, use_words};
use web_sys::Node;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct InputProps {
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
pub fn TypedInput(InputProps { bytes }: &InputProps) -> Html {
    let (words, tried, node) = (use_words(), use_state_eq(|| None), use_node_ref());
    let text = typed(bytes).map_or_else(|| command(bytes), Into::into);
    let copied = tried.as_ref().filter(|(about, _)| *about == text).map(|&(_, copied)| copied);
    let onclick = {
        let (tried, text, node) = (tried.setter(), text.clone(), node.clone());
        move |_| {
            let (tried, about, node) = (tried.clone(), text.clone(), node.clone());
            copy(&text, move |copied| {
                node.get().filter(|_| !copied).inspect(select);
                tried.set(Some((about, copied)));
            });
        }
    };
    html! {
        <div class="stack">
            if typed(bytes).is_none() { <p class="soft">{ words.say("input-untypable") }</p> }
            <div class="typed-input">
                <pre ref={node} tabindex="0">{ text }</pre>
                <button type="button" {onclick}>{ words.say(if copied == Some(true) { "copied" } else { "copy" }) }</button>
            </div>
            if copied == Some(false) { <p class="note warn" role="alert">{ words.say("copy-refused") }</p> }
        </div>
    }
}

fn select(node: &Node) {
    if let Ok(Some(selection)) = gloo_utils::window().get_selection() {
        let _ = selection.select_all_children(node);
    }
}

/// A button that shows all of an input, for a headline that has room only for its start.
#[component]
pub fn WholeInput(InputProps { bytes }: &InputProps) -> Html {
    let (words, is_open) = (use_words(), use_state_eq(|| false));
    let setter = is_open.setter();
    let show = Callback::from(move |is_open| setter.set(is_open));
    html! {
        <>
            <button type="button" onclick={show.reform(|_| true)}>{ words.say("input-whole") }</button>
            if *is_open {
                <Dialog title={words.say("input-title")} on_close={show.reform(|()| false)}><TypedInput bytes={bytes.clone()} /></Dialog>
            }
        </>
    }
}

#[test]
fn bytes_that_no_key_gives_are_shown_as_a_command() {
    assert_eq!((typed(b"1 2\n"), typed(b"a\0")), (Some("1 2\n"), None));
    assert_eq!(command(b"a\0'1"), r"printf 'a\000\0471'");
}
