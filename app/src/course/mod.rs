//! Lessons, exercises, the glossary and the About page.

use std::rc::Rc;
use stepcheck_protocol::link::{LinkError, Scene};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Page {
    Lessons,
}

impl Page {
    /// The page at `#/path`.
    pub fn at(path: &str) -> Option<Self> {
        (path == "lessons").then_some(Self::Lessons)
    }

    /// The page that a link holds, when that is neither a scene nor a lecture.
    pub fn unpacked(_content: &serde_json::Value) -> Result<Self, LinkError> {
        Err(LinkError::NotALink)
    }
}

#[derive(Properties, PartialEq)]
pub struct CourseProps {
    pub page: Page,
}

#[component]
pub fn Course(_props: &CourseProps) -> Html {
    Html::default()
}

#[derive(Properties, PartialEq)]
pub struct MakeExerciseProps {
    pub scene: Rc<Scene>,
}

#[component]
pub fn MakeExercise(_props: &MakeExerciseProps) -> Html {
    Html::default()
}
