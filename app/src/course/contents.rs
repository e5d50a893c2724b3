//! The tracks, with what has been done.

use super::answers::{self, Answers};
use super::content::{Block, Content, Lesson};
use super::progress::ProgressTools;
use crate::frame::{Tone, use_words};
use crate::store::use_storage;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ContentsProps {
    pub content: Rc<Content>,
}

#[component]
pub fn Contents(ContentsProps { content }: &ContentsProps) -> Html {
    let (words, _) = (use_words(), use_storage());
    let tick = |done: bool| html! { if done { <span class="tick good" role="img" aria-label={words.say("course-done")}>{ Tone::Good.icon() }</span> } };
    let lesson = |lesson: &Lesson| {
        let (title, blocks) = lesson.text(&words);
        let exercises = blocks.iter().filter_map(|block| {
            if let Block::Exercise(id) = block { content.exercises.get_key_value(id) } else { None }
        });
        html! {
            <li>
                <a class="lesson-link" href={format!("#/lessons/{}", lesson.id)}>{ title }{ tick(answers::has_read(&lesson.id)) }</a>
                for (id, exercise) in exercises {
                    <a class="exercise-link" href={format!("#/exercise/{id}")}>
                        { words.text(&exercise.title).replace('`', "") }{ tick(Answers::to(exercise).attempt.right) }
                    </a>
                }
            </li>
        }
    };
    let track = |lessons: &[Lesson]| {
        let id = lessons.first().map_or("", |lesson| &lesson.track);
        html! {
            <section class="track">
                <h2>{ words.say(&format!("track-{id}")) }</h2>
                <p>{ words.say(&format!("track-{id}-about")) }</p>
                <ol>{ for lessons.iter().map(lesson) }</ol>
            </section>
        }
    };
    html! {
        <>
            <h1 class="wide">{ words.say("nav-lessons") }</h1>
            <p class="wide soft">{ words.say("course-about") }{ " " }<a href="#/glossary">{ words.say("course-glossary") }</a></p>
            <div class="tracks wide">{ for content.lessons.chunk_by(|one, other| one.track == other.track).map(track) }</div>
            <h2 class="wide">{ words.say("progress") }</h2>
            <div class="wide"><ProgressTools /></div>
        </>
    }
}
