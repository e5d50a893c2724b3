//! The lessons and exercises, as `static/build/course.ts` delivers them.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::rc::Rc;
use stepcheck_protocol::course::Exercise;
use stepcheck_words::{Language, Words};
use yew::prelude::*;

#[derive(Deserialize, PartialEq)]
pub struct Content {
    pub lessons: Vec<Lesson>,
    pub exercises: BTreeMap<String, Rc<Exercise>>,
}

#[derive(Deserialize, PartialEq)]
pub struct Lesson {
    pub id: String,
    pub track: String,
    en: Vec<Block>,
    zh: Vec<Block>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Block {
    Heading(String),
    Paragraph(String),
    Item(String),
    Code(String),
    Predict { prompt: String, choices: Vec<(String, bool)>, why: String },
    Bench { example: String, stage: Option<String> },
    Exercise(String),
}

impl Lesson {
    /// Its title, and the rest.
    pub fn text(&self, words: &Words) -> (&str, &[Block]) {
        match if words.language() == Language::Chinese { &self.zh[..] } else { &self.en[..] } {
            [Block::Heading(title), rest @ ..] => (title, rest),
            untitled => (&self.id, untitled),
        }
    }
}

/// `None` while it loads, and `Some(None)` if it cannot be had.
#[hook]
pub fn use_content() -> Option<Option<Rc<Content>>> {
    let content = use_state(|| None);
    let loaded = content.setter();
    use_effect_with((), |()| {
        wasm_bindgen_futures::spawn_local(async move {
            let json = crate::glue::course().await.ok().and_then(|json| json.as_string());
            loaded.set(Some(json.and_then(|json| serde_json::from_str(&json).ok())));
        });
    });
    (*content).clone()
}
