//! Lessons, exercises, backups, the glossary and the About page.

mod answers;
mod backup;
mod case;
mod content;
mod contents;
mod exercise;
mod lesson;
mod progress;
mod reference;
mod teacher;

pub use teacher::MakeExercise;

use crate::frame::use_words;
use content::Content;
use exercise::ExerciseCard;
use serde::Deserialize;
use std::rc::Rc;
use stepcheck_protocol::course::{Exercise, HandIn};
use stepcheck_protocol::link::LinkError;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Page {
    Contents,
    Lesson(String),
    /// One of ours, by name.
    Exercise(String),
    /// A teacher's, from a link.
    Set(Rc<Exercise>),
    HandIn(Rc<HandIn>),
    Backup,
    Glossary,
    About,
}

impl Page {
    /// The page at `#/path`.
    pub fn at(path: &str) -> Option<Self> {
        match path.split_once('/').unwrap_or((path, "")) {
            ("lessons", "") => Some(Self::Contents),
            ("lessons", id) => Some(Self::Lesson(id.into())),
            ("exercise", id) => Some(Self::Exercise(id.into())),
            ("backup", "") => Some(Self::Backup),
            ("glossary", "") => Some(Self::Glossary),
            ("about", "") => Some(Self::About),
            _ => None,
        }
    }

    /// The page that a link holds, when that is neither a scene nor a lecture.
    pub fn unpacked(content: &serde_json::Value) -> Result<Self, LinkError> {
        Ok(if content.get("attempts").is_some() {
            Self::HandIn(HandIn::deserialize(content)?.into())
        } else {
            Self::Set(Exercise::deserialize(content)?.into())
        })
    }
}

#[derive(Properties, PartialEq)]
pub struct CourseProps {
    pub page: Page,
}

#[component]
pub fn Course(CourseProps { page }: &CourseProps) -> Html {
    let (words, content) = (use_words(), content::use_content());
    let trouble = |id: &str| html! { <p class="note bad" role="alert">{ words.say(id) }</p> };
    let alone = |exercise: Rc<Exercise>| html! { <ExerciseCard {exercise} alone=true /> };
    let ours = |show: &dyn Fn(&Rc<Content>) -> Option<Html>| match &content {
        Some(Some(content)) => show(content).unwrap_or_else(|| trouble("course-missing")),
        Some(None) => trouble("download-failed"),
        None => Html::default(),
    };
    let body = match page {
        Page::Contents => ours(&|content| Some(html! { <contents::Contents {content} /> })),
        Page::Lesson(id) => ours(&|content| {
            let index = content.lessons.iter().position(|lesson| lesson.id == *id)?;
            Some(html! { <lesson::LessonPage {content} {index} /> })
        }),
        Page::Exercise(id) => ours(&|content| content.exercises.get(id).cloned().map(alone)),
        Page::Set(exercise) => alone(exercise.clone()),
        Page::HandIn(hand_in) => html! { <progress::Review {hand_in} /> },
        Page::Backup => html! { <backup::BackupPage /> },
        Page::Glossary => html! { <reference::Glossary /> },
        Page::About => html! { <reference::About /> },
    };
    html! { <article class="course">{ body }</article> }
}
