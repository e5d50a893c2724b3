//! All of the user's work in one file, since a browser may clear a site's storage by itself.

use super::answers::{self, Answers};
use crate::frame::{FileButton, Icon, Opened, icon, use_words};
use crate::glue;
use crate::shell::drafts::{self, Draft};
use crate::shell::lecture;
use crate::store::{NotSaved, use_storage};
use serde::{Deserialize, Serialize};
use stepcheck_protocol::course::HandIn;
use stepcheck_protocol::link::{Lecture, LinkError};
use stepcheck_words::{Words, say};
use yew::prelude::*;

/// A progress file with more in it, so that either can stand in for the other.
#[derive(Serialize)]
struct Backup {
    #[serde(flatten)]
    progress: HandIn,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Rest {
    drafts: Vec<Draft>,
    lecture: Lecture,
    /// Those of the attempts that have earlier answers, with them.
    answers: Vec<Answers>,
}

impl Backup {
    fn take() -> Self {
        let has_earlier = |answers: &Answers| answers.earlier().next().is_some();
        let rest = Rest {
            drafts: drafts::all().into_iter().map(|(_, draft)| draft).collect(),
            lecture: lecture::kept(),
            answers: answers::all().into_iter().filter(has_earlier).collect(),
        };
        Self { progress: answers::hand_in(None), rest }
    }

    /// Reads a backup, a progress file, or a text that has a hand-in link in it.
    fn read(text: &str) -> Result<Self, LinkError> {
        let progress = HandIn::read(text)?;
        let is_json = text.trim_start().starts_with('{');
        Ok(Self {
            progress,
            rest: if is_json { serde_json::from_str(text)? } else { Rest::default() },
        })
    }

    fn restore(&self) -> Result<(), NotSaved> {
        answers::import(&self.progress)?;
        answers::import_answers(self.rest.answers.iter().cloned())?;
        lecture::import(&self.rest.lecture)?;
        drafts::import(&self.rest.drafts)
    }

    fn contents(&self, words: &Words) -> String {
        say!(
            words,
            "backup-contents",
            answers = self.progress.attempts.len(),
            drafts = self.rest.drafts.len(),
            bookmarks = self.rest.lecture.slides.len(),
        )
    }
}

#[component]
pub fn BackupPage() -> Html {
    let (words, _, persistent) = (use_words(), use_storage(), use_state_eq(|| None));
    let setter = persistent.setter();
    use_effect_with((), |()| {
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(Some(glue::is_persistent().await.is_truthy()));
        });
    });
    let save = |_| {
        let text = serde_json::to_string(&Backup::take()).expect("plain data");
        glue::save("stepcheck-backup.json", &text);
    };
    html! {
        <>
            <h1>{ words.say("backup") }</h1>
            <p>{ words.say("backup-about") }</p>
            <p class="note">{ Backup::take().contents(&words) }</p>
            <div class="stack progress">
                <Import label={words.say("backup-restore")}>
                    <button type="button" class="primary" onclick={save}>{ icon(Icon::Download) }{ words.say("backup-save") }</button>
                </Import>
            </div>
            if let Some(persistent) = *persistent {
                <p class="soft">{ words.say(if persistent { "backup-persistent" } else { "backup-not-persistent" }) }</p>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct ImportProps {
    pub label: AttrValue,
    /// The controls before the button, in its row.
    pub children: Html,
}

/// A button that adds a backup or a progress file to what is here, and says how that went.
#[component]
pub fn Import(ImportProps { label, children }: &ImportProps) -> Html {
    let (words, outcome) = (use_words(), use_state_eq(|| None));
    let setter = outcome.setter();
    let import = move |text: String| -> Result<String, String> {
        let backup = Backup::read(&text).map_err(|error| words.fact(&error))?;
        backup.restore().map_err(|NotSaved| words.say("progress-unsaved"))?;
        Ok(say!(words, "backup-imported", contents = backup.contents(&words)))
    };
    let on_file = move |file: Result<Opened, String>| {
        setter.set(Some(file.and_then(|file| import(file.decoded.text))))
    };
    html! {
        <>
            <div class="row">{ children.clone() }<FileButton {label} {on_file} /></div>
            if let Some(outcome @ (Ok(text) | Err(text))) = &*outcome {
                <p class={classes!("note", if outcome.is_ok() { "good" } else { "bad" })} role="alert">{ text }</p>
            }
        </>
    }
}
