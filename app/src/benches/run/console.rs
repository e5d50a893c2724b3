//! The console: what the program has printed, with what was typed in between, and a line to type on.
//!
//! A run is a function of its request. So a line that is typed is added to the request's input, and
//! the program runs again from the start, up to where it next has to wait.

use crate::frame::{use_note, use_words};
use std::rc::Rc;
use stepcheck_protocol::run::{Moment, Piece, Writer};
use stepcheck_words::{grouped, say};
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Key {
    /// The user has turned to the line to type on, and should see the prompt.
    Attend,
    /// Lines, each with its end.
    Enter(String),
    /// Ctrl+D, after whatever was on the line.
    End(String),
}

#[derive(Properties, PartialEq)]
pub struct ConsoleProps {
    pub moment: Rc<Moment>,
    /// The program reads more than has been typed, and the user may add to that.
    pub takes_input: bool,
    /// It is waiting, as against having met the end of its input.
    pub is_waiting: bool,
    pub on_key: Callback<Key>,
    pub on_show_all: Callback<MouseEvent>,
}

#[component]
pub fn Console(props: &ConsoleProps) -> Html {
    let words = use_words();
    let Moment { input: [read, unread], console, earlier_bytes, is_output_cut, .. } =
        &*props.moment;
    let piece = |Piece { text, writer, is_new }: &Piece| match writer {
        Writer::Keyboard => html! { <kbd>{ text }</kbd> },
        Writer::Program if *is_new => html! { <mark>{ text }</mark> },
        Writer::Program => text.into(),
    };
    html! {
        <div class="run-console">
            if !read.is_empty() || !unread.is_empty() {
                <section class="run-stdin">
                    <h4>{ words.say("run-input") }</h4>
                    <div tabindex="0"><pre><del>{ read }</del>{ unread }</pre></div>
                </section>
            }
            <section class="run-stdout">
                <h4>
                    { words.say("run-output") }
                    if *earlier_bytes > 0 {
                        <button type="button" class="quiet" onclick={&props.on_show_all}>{ say!(words, "run-show-all", count = grouped(earlier_bytes)) }</button>
                    }
                    if *is_output_cut { <small role="status">{ words.say("run-output-cut") }</small> }
                </h4>
                <div tabindex="0"><pre>{ for console.iter().map(piece) }</pre></div>
                if props.takes_input { <Prompt is_waiting={props.is_waiting} on_key={&props.on_key} /> }
            </section>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct PromptProps {
    is_waiting: bool,
    on_key: Callback<Key>,
}

/// A text area, since a one-line field would join the lines that are pasted into it.
#[component]
fn Prompt(PromptProps { is_waiting, on_key }: &PromptProps) -> Html {
    let (words, line, field) = (use_words(), use_note::<String>("console"), use_node_ref());
    let set_line = line.edit(|line, text| *line = text);
    let send = {
        let (set_line, on_key, field) = (set_line.clone(), on_key.clone(), field.clone());
        Callback::from(move |is_end: bool| {
            let Some(field) = field.cast::<HtmlTextAreaElement>() else { return };
            let text = field.value();
            field.set_value("");
            set_line.emit(String::new());
            on_key.emit(match is_end {
                true => Key::End(text),
                false if text.ends_with('\n') => Key::Enter(text),
                false => Key::Enter(text + "\n"),
            });
            let _ = HtmlElement::focus(&field);
        })
    };
    let onkeydown = send.filter_reform(|event: KeyboardEvent| {
        let is_end = event.ctrl_key() && event.key().eq_ignore_ascii_case("d");
        // An input method takes Enter to choose its characters; Safari shows that only by the code.
        let is_composing = event.is_composing() || event.key_code() == 229;
        let is_sent = is_end || event.key() == "Enter" && !event.shift_key() && !is_composing;
        is_sent.then(|| event.prevent_default()).map(|()| is_end)
    });
    let oninput = {
        let on_key = on_key.clone();
        move |event: InputEvent| {
            set_line.emit(event.target_unchecked_into::<HtmlTextAreaElement>().value());
            on_key.emit(Key::Attend);
        }
    };
    // Only a line that was kept is put in. Yew would put `value` back in the middle of typing.
    use_effect_with((field.clone(), line.value.clone()), |(field, kept)| {
        let is_idle = |field: &HtmlTextAreaElement| !field.matches(":focus").unwrap_or_default();
        field.cast().filter(is_idle).inspect(|field| field.set_value(kept));
    });
    let hint = words.say(if *is_waiting { "run-type-here" } else { "run-type-more" });
    html! {
        <p class={classes!("run-prompt", is_waiting.then_some("waiting"))}>
            <textarea ref={field} rows="1" spellcheck="false" autocapitalize="off" enterkeyhint="send"
                aria-label={words.say("run-type-label")} placeholder={hint}
                onkeydown={move |event| { onkeydown.emit(event); }} {oninput} onclick={on_key.reform(|_| Key::Attend)} />
            <button type="button" onclick={send.reform(|_| false)}>{ words.say("run-enter") }</button>
            if *is_waiting {
                <button type="button" title="Ctrl+D" onclick={send.reform(|_| true)}>{ words.say("run-end-input") }</button>
            }
        </p>
    }
}
