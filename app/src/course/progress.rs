//! Progress as it is handed in, and as its reader sees it.

use super::answers;
use super::backup::Import;
use super::exercise::use_marking;
use crate::frame::{Icon, Prose, TextField, icon, use_words};
use crate::glue;
use crate::shell::share::LinkField;
use crate::store::use_storage;
use std::rc::Rc;
use stepcheck_protocol::course::{Attempt, HandIn};
use stepcheck_protocol::link;
use stepcheck_words::say;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ToolsProps {
    /// Hands in this attempt alone.
    #[prop_or_default]
    pub only: Option<Attempt>,
}

#[component]
pub fn ProgressTools(ToolsProps { only }: &ToolsProps) -> Html {
    let (words, _) = (use_words(), use_storage());
    let hand_in = answers::hand_in(only.clone());
    let (name, fragment) = (hand_in.name.clone(), link::pack(&hand_in));
    let export = move |_| {
        let text = serde_json::to_string_pretty(&hand_in).expect("plain data");
        glue::save("stepcheck-progress.json", &text);
    };
    let controls = html! {
        <>
            <TextField label={words.say("progress-name")} value={name} on_change={|name: AttrValue| drop(answers::set_name(&name))} />
            <button type="button" onclick={export}>{ icon(Icon::Download) }{ words.say("progress-export") }</button>
        </>
    };
    html! {
        <div class="stack progress">
            <p class="soft">{ words.say("progress-about") }{ " " }<a href="#/backup">{ words.say("backup") }</a></p>
            if only.is_none() {
                <Import label={words.say("progress-import")}>{ controls }</Import>
            } else {
                <div class="row">{ controls }</div>
            }
            <LinkField label={words.say("progress-link")} {fragment} />
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct ReviewProps {
    pub hand_in: Rc<HandIn>,
}

/// A hand-in link, as its reader sees it. Nothing in it is saved unless they ask.
#[component]
pub fn Review(ReviewProps { hand_in }: &ReviewProps) -> Html {
    let (words, imported) = (use_words(), use_state_eq(|| None));
    let (theirs, done) = (hand_in.clone(), imported.setter());
    let note = imported.map(|saved| {
        if saved {
            say!(words, "progress-imported", count = hand_in.attempts.len())
        } else {
            words.say("progress-unsaved")
        }
    });
    html! {
        <>
            <h1>{ say!(words, "progress-of", name = hand_in.name.as_str()) }</h1>
            for attempt in &hand_in.attempts { <Reviewed attempt={Attempt { right: false, ..attempt.clone() }} /> }
            <div class="row">
                <button type="button" onclick={move |_| done.set(Some(answers::import(&theirs).is_ok()))}>{ words.say("progress-adopt") }</button>
                <span role="status">{ note }</span>
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ReviewedProps {
    attempt: Attempt,
}

#[component]
fn Reviewed(ReviewedProps { attempt }: &ReviewedProps) -> Html {
    let (words, marking) = (use_words(), use_marking(false));
    let asked = attempt.clone();
    html! {
        <section class="exercise stack">
            <h2>{ words.text(&attempt.exercise.title) }<code class="badge">{ attempt.exercise.fingerprint() }</code></h2>
            <p><Prose text={words.text(&attempt.exercise.prompt).to_owned()} /></p>
            <pre class="note">{ &attempt.answer }</pre>
            <p><button type="button" onclick={marking.check.reform(move |_| (asked.clone(), Callback::noop()))}>{ words.say("turn-check") }</button></p>
            <div role="status">{ marking.note(&words, attempt) }</div>
        </section>
    }
}
