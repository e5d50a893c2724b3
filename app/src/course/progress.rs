//! What the student has done: kept in the browser, exported, imported and handed in.

use super::exercise::use_marking;
use crate::frame::{FileButton, Icon, Prose, TextField, icon, use_words};
use crate::glue;
use crate::shell::route;
use crate::shell::share::CopyField;
use crate::shell::storage::{NotSaved, Shelf};
use std::rc::Rc;
use stepcheck_protocol::course::{Attempt, Exercise, HandIn};
use stepcheck_protocol::link::FORMAT_VERSION;
use stepcheck_words::say;
use yew::prelude::*;

const SHELF: Shelf = Shelf::Lasting;

pub fn load(exercise: &Exercise) -> Option<Attempt> {
    SHELF.load(&format!("attempt.{}", exercise.fingerprint()))
}

/// Saves a change to `before`. What another tab has saved since is set aside, not overwritten.
pub fn save(before: &Attempt, attempt: &Attempt) -> Result<(), NotSaved> {
    let other = load(&attempt.exercise)
        .filter(|other| ![&before.answer, &attempt.answer].contains(&&other.answer));
    other.iter().try_for_each(set_aside)?;
    SHELF.save(&format!("attempt.{}", attempt.exercise.fingerprint()), attempt)
}

/// Keeps a displaced answer, for the exercise to offer again.
fn set_aside(attempt: &Attempt) -> Result<(), NotSaved> {
    let key = format!("attempt.{}.earlier", attempt.exercise.fingerprint());
    let mut earlier: Vec<Attempt> = SHELF.load(&key).unwrap_or_default();
    earlier.retain(|other| other.answer != attempt.answer);
    earlier.push(attempt.clone());
    SHELF.save(&key, &earlier)
}

/// The answers to an exercise that another tab's or an imported one has displaced.
pub fn earlier(exercise: &Exercise) -> Vec<Attempt> {
    SHELF.load(&format!("attempt.{}.earlier", exercise.fingerprint())).unwrap_or_default()
}

pub fn has_read(lesson: &str) -> bool {
    SHELF.load(&format!("read.{lesson}")).unwrap_or(false)
}

/// A tick is not worth an alarm, should storage refuse it.
pub fn mark_read(lesson: &str) {
    let _ = SHELF.save(&format!("read.{lesson}"), &true);
}

/// Adds to what is here. Where both have an answer, a right one comes to the front.
fn import(hand_in: &HandIn) -> Result<(), NotSaved> {
    hand_in.lessons.iter().for_each(|lesson| mark_read(lesson));
    if SHELF.load::<String>("name").unwrap_or_default().is_empty() {
        SHELF.save("name", &hand_in.name)?;
    }
    hand_in.attempts.iter().try_for_each(|attempt| match load(&attempt.exercise) {
        Some(ours) if ours.answer != attempt.answer && (ours.right || !attempt.right) => {
            set_aside(attempt)
        }
        _ => save(attempt, attempt),
    })
}

#[derive(Properties, PartialEq)]
pub struct ToolsProps {
    /// Hands in this attempt alone.
    #[prop_or_default]
    pub only: Option<Attempt>,
    #[prop_or_default]
    pub on_import: Callback<()>,
}

#[component]
pub fn ProgressTools(ToolsProps { only, on_import }: &ToolsProps) -> Html {
    let (words, outcome) = (use_words(), use_state_eq(|| None));
    let typed = use_state_eq(|| None::<String>);
    let name = (*typed).clone().or_else(|| SHELF.load("name")).unwrap_or_default();
    let stored = || {
        SHELF
            .keys_after("attempt.")
            .iter()
            .filter_map(|key| SHELF.load(&format!("attempt.{key}")))
            .collect()
    };
    let hand_in = HandIn {
        version: FORMAT_VERSION,
        name: name.clone(),
        attempts: only.clone().map_or_else(stored, |attempt| vec![attempt]),
        lessons: if only.is_some() { Vec::new() } else { SHELF.keys_after("read.") },
    };
    let on_change = move |name: AttrValue| {
        let _ = SHELF.save("name", &name.as_str());
        typed.set(Some(name.to_string()));
    };
    let on_file = {
        let (words, outcome, on_import) = (words.clone(), outcome.setter(), on_import.clone());
        move |file: Result<String, String>| {
            let read =
                file.and_then(|text| HandIn::read(&text).map_err(|error| words.fact(&error)));
            let imported = read.and_then(|hand_in| {
                import(&hand_in)
                    .map(|()| hand_in.attempts.len())
                    .map_err(|NotSaved| words.say("progress-unsaved"))
            });
            outcome
                .set(Some(imported.map(|count| say!(words, "progress-imported", count = count))));
            on_import.emit(());
        }
    };
    let link = route::address("", &hand_in);
    let export = move |_| {
        glue::save(
            "stepcheck-progress.json",
            &serde_json::to_string_pretty(&hand_in).expect("plain data"),
        )
    };
    html! {
        <div class="stack progress">
            <p class="soft">{ words.say("progress-about") }</p>
            <div class="row">
                <TextField label={words.say("progress-name")} value={AttrValue::from(name)} {on_change} />
                <button type="button" onclick={export}>{ icon(Icon::Download) }{ words.say("progress-export") }</button>
                if only.is_none() { <FileButton label={words.say("progress-import")} {on_file} /> }
            </div>
            <CopyField label={words.say("progress-link")} text={link} />
            if let Some(outcome) = &*outcome {
                <p class={classes!("note", if outcome.is_ok() { "good" } else { "bad" })} role="alert">{ outcome.clone().unwrap_or_else(|complaint| complaint) }</p>
            }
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
                <button type="button" onclick={move |_| done.set(Some(import(&theirs).is_ok()))}>{ words.say("progress-adopt") }</button>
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
    let (words, marking) = (use_words(), use_marking());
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
