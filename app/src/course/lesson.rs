//! A lesson. What follows a prediction stays hidden until it has been made.

use super::answers;
use super::content::{Block, Content};
use super::exercise::ExerciseCard;
use crate::benches::{self, AnyBench};
use crate::frame::{Choice, Icon, Mode, Notebook, Prose, Question, QuestionCard, icon, use_words};
use crate::shell::drafts::use_draft;
use crate::shell::examples;
use crate::shell::unsaved::Unsaved;
use std::rc::Rc;
use stepcheck_protocol::link::{self, Scene};
use stepcheck_words::say;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct LessonProps {
    pub content: Rc<Content>,
    pub index: usize,
}

#[component]
pub fn LessonPage(LessonProps { content, index }: &LessonProps) -> Html {
    let (words, predicted) = (use_words(), use_state_eq(|| 0));
    let lesson = &content.lessons[*index];
    let (title, blocks) = lesson.text(&words);
    let waiting =
        blocks.iter().skip(*predicted).position(|block| matches!(block, Block::Predict { .. }));
    let shown = waiting.map_or(blocks.len(), |offset| *predicted + offset + 1);
    use_effect_with((lesson.id.clone(), waiting.is_none()), |(id, finished)| {
        if *finished {
            let _ = answers::mark_read(id);
        }
    });
    let block = |(position, block): (usize, &Block)| match block {
        Block::Heading(text) => html! { <h2>{ text }</h2> },
        Block::Paragraph(text) => html! { <p><Prose text={text.clone()} /></p> },
        Block::Item(text) => html! { <p class="item"><Prose text={text.clone()} /></p> },
        Block::Code(text) => html! { <pre class="note">{ text }</pre> },
        Block::Predict { prompt, choices, why } => {
            let choices = choices
                .iter()
                .map(|(label, right)| Choice::new(label.replace('`', ""), *right))
                .collect();
            let (question, done) = (
                Question { prompt: prompt.clone(), choices, several: false, why: why.clone() },
                predicted.setter(),
            );
            html! { <QuestionCard {question} on_answer={move |_| done.set(position + 1)} /> }
        }
        Block::Bench { example, stage } => {
            let scene = examples::find(example)
                .and_then(|example| benches::checked(example.scene()).ok())
                .map(|mut scene| {
                    scene.view.stage = stage.clone().unwrap_or(scene.view.stage);
                    scene
                });
            html! { if let Some(scene) = scene { <LiveBench {scene} /> } }
        }
        Block::Exercise(id) => {
            html! { if let Some(exercise) = content.exercises.get(id) { <ExerciseCard {exercise} /> } }
        }
    };
    let next = content.lessons.get(index + 1);
    html! {
        <>
            <a href="#/lessons">{ words.say(&format!("track-{}", lesson.track)) }</a>
            <h1>{ title }</h1>
            // Keys keep an answered prediction mounted as the list grows.
            for each in blocks.iter().take(shown).enumerate() { <key={each.0}>{ block(each) }</> }
            if waiting.is_some() {
                <p class="soft">{ words.say("lesson-predict-first") }</p>
            } else {
                <p>
                    <a class="button primary" href={next.map_or_else(|| "#/lessons".into(), |next| format!("#/lessons/{}", next.id))}>
                        { next.map_or_else(|| words.say("nav-lessons"), |next| say!(words, "lesson-next", title = next.text(&words).0)) }{ icon(Icon::Next) }
                    </a>
                </p>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct LiveProps {
    pub scene: Scene,
    #[prop_or_default]
    pub hide_verdict: bool,
}

/// A bench inside a page of text. An edit made in it is kept as a draft, like any other.
#[component]
pub fn LiveBench(props: &LiveProps) -> Html {
    let (words, scene) = (use_words(), use_state(|| Rc::new(props.scene.clone())));
    let ((keep, notebook), live) = (use_draft(&scene, None, Callback::noop()), scene.setter());
    let on_scene = keep.reform(move |edited: Scene| {
        live.set(Rc::new(edited.clone()));
        edited
    });
    html! {
        <ContextProvider<Mode> context={Mode { embedded: true, hide_verdict: props.hide_verdict, ..Mode::default() }}>
            <div class="live-bench wide">
                <ContextProvider<Notebook> context={notebook}><AnyBench scene={(*scene).clone()} {on_scene} /></ContextProvider<Notebook>>
                <a href={format!("#{}", link::pack(&*scene))} target="_blank">{ words.say("embed-open") }</a>
                <Unsaved />
            </div>
        </ContextProvider<Mode>>
    }
}
