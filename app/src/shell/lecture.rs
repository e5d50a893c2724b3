//! A lecture in a link: captioned bookmarks across benches, advanced by a clicker.

use super::share::ShareDialog;
use super::unsaved::Unsaved;
use super::{examples, route};
use crate::frame::{Dialog, Icon, Prose, TextField, icon, icon_button, is_typing, use_words};
use crate::store::{NotSaved, Shelf, use_storage};
use gloo_events::{EventListener, EventListenerOptions};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use stepcheck_protocol::link::{self, Lecture, Scene, Slide};
use stepcheck_words::say;
use wasm_bindgen::JsCast;
use yew::prelude::*;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Playing {
    pub lecture: Rc<Lecture>,
    pub slide: usize,
}

impl Playing {
    pub fn scene(&self) -> Option<&Scene> {
        self.lecture.slides.get(self.slide).map(|slide| &slide.scene)
    }

    /// Keeps the lecture going across a reload.
    pub fn remember(playing: Option<&Self>) {
        let _ = Self::shelf().map(|shelf| shelf.save("playing", &playing));
    }

    pub fn recall() -> Option<Self> {
        Self::shelf()?.load("playing")
    }

    /// Frames in one tab share its storage, and an embed is no part of the tab's lecture.
    fn shelf() -> Option<Shelf> {
        route::parameter("embed").is_none().then_some(Shelf::ThisTab)
    }
}

#[derive(Properties, PartialEq)]
pub struct BarProps {
    pub playing: Playing,
    pub scene: Option<Rc<Scene>>,
    pub on_lecture: Callback<Option<Playing>>,
}

#[component]
pub fn LectureBar(BarProps { playing, scene, on_lecture }: &BarProps) -> Html {
    let words = use_words();
    let (lecture, slide) = (playing.lecture.clone(), playing.slide);
    let count = lecture.slides.len();
    let caption = lecture.slides.get(slide).map(|slide| slide.caption.clone()).unwrap_or_default();
    let go = on_lecture.reform(move |slide: usize| {
        Some(Playing { lecture: lecture.clone(), slide: slide.min(count.saturating_sub(1)) })
    });
    use_effect_with(go.clone(), move |go| {
        let (go, options) = (go.clone(), EventListenerOptions::enable_prevent_default());
        let listener = EventListener::new_with_options(
            &gloo_utils::document(),
            "keydown",
            options,
            move |event| {
                let event: &KeyboardEvent = event.unchecked_ref();
                match event.key().as_str() {
                    "PageDown" => go.emit(slide + 1),
                    "PageUp" => go.emit(slide.saturating_sub(1)),
                    "r" | "R" if !is_typing(event) => go.emit(slide),
                    _ => return,
                }
                event.prevent_default();
            },
        );
        move || drop(listener)
    });
    html! {
        <section class="strip lecture" aria-label={words.say("lecture")}>
            { icon_button(Icon::Previous, words.say("lecture-previous"), go.reform(move |_| slide.saturating_sub(1))) }
            <b>{ format!("{} / {count}", slide + 1) }</b>
            { icon_button(Icon::Next, words.say("lecture-next"), go.reform(move |_| slide + 1)) }
            <p aria-live="polite"><Prose text={caption} /></p>
            if scene.as_deref() != playing.scene() {
                <button type="button" onclick={go.reform(move |_| slide)}>{ icon(Icon::Undo) }{ words.say("lecture-return") }</button>
            }
            { icon_button(Icon::Cross, words.say("lecture-end"), on_lecture.reform(|_| None)) }
        </section>
    }
}

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub scene: Option<Rc<Scene>>,
    pub on_lecture: Callback<Option<Playing>>,
    pub on_close: Callback<()>,
}

/// Edits the lecture that this browser keeps.
#[component]
pub fn LectureDialog(props: &DialogProps) -> Html {
    let (words, sharing, _) = (use_words(), use_state_eq(|| false), use_storage());
    let lecture = kept();
    if *sharing {
        return html! { <ShareDialog fragment={link::pack(&lecture)} on_close={&props.on_close} /> };
    }
    // A refusal shows as `Unsaved`.
    let edit = Callback::from(|edit: Edit| drop(edit.save()));
    let row = |(index, slide): (usize, &Slide)| {
        let label = say!(
            words,
            "lecture-slide",
            bench = words.say(&format!("bench-{}", slide.scene.bench)),
            step = slide.scene.view.step + 1
        );
        html! {
            <li class="row">
                <TextField {label} value={AttrValue::from(slide.caption.clone())} placeholder={words.say("lecture-caption")}
                    on_change={edit.reform(move |text| Edit::Caption(index, text))} />
                <button type="button" class="quiet" aria-label={words.say("lecture-later")} disabled={index + 1 == lecture.slides.len()}
                    onclick={edit.reform(move |_| Edit::Later(index))}>{ icon(Icon::Down) }</button>
                { icon_button(Icon::Cross, words.say("remove"), edit.reform(move |_| Edit::Remove(index))) }
            </li>
        }
    };
    let append =
        |slides: Vec<Slide>| edit.reform(move |_: MouseEvent| Edit::Append(slides.clone()));
    let add = props.scene.as_deref().cloned().map(|scene| {
        let caption = examples::shown_in(&scene)
            .map(|example| words.text(&example.title).to_owned())
            .unwrap_or_default();
        append(vec![Slide { caption, scene }])
    });
    let adopt = Playing::recall()
        .filter(|playing| *playing.lecture != lecture)
        .map(|playing| append(playing.lecture.slides.clone()));
    let (empty, share) = (lecture.slides.is_empty(), sharing.setter());
    let (playing, on_lecture) =
        (Playing { lecture: Rc::new(lecture.clone()), slide: 0 }, props.on_lecture.clone());
    let start = props.on_close.reform(move |_| on_lecture.emit(Some(playing.clone())));
    html! {
        <Dialog title={words.say("lecture")} on_close={&props.on_close}>
            <p>{ words.say("lecture-about") }</p>
            <ol class="slides">{ for lecture.slides.iter().enumerate().map(row) }</ol>
            <Unsaved />
            <div class="row">
                <button type="button" class="primary" disabled={add.is_none()} onclick={add}>{ icon(Icon::Bookmark) }{ words.say("lecture-add") }</button>
                if adopt.is_some() { <button type="button" onclick={adopt}>{ words.say("lecture-adopt") }</button> }
                <button type="button" disabled={empty} onclick={start}>{ icon(Icon::Play) }{ words.say("lecture-start") }</button>
                <button type="button" disabled={empty} onclick={move |_| share.set(true)}>{ icon(Icon::Share) }{ words.say("share") }</button>
            </div>
        </Dialog>
    }
}

/// The lecture that is being prepared.
pub fn kept() -> Lecture {
    Shelf::Lasting.load("lecture").unwrap_or_default()
}

/// Adds those of a backup's bookmarks that are not in it already.
pub fn import(lecture: &Lecture) -> Result<(), NotSaved> {
    let here = kept().slides;
    let new = lecture.slides.iter().filter(|slide| !here.contains(slide));
    Edit::Append(new.cloned().collect()).save()
}

enum Edit {
    Append(Vec<Slide>),
    Caption(usize, AttrValue),
    Later(usize),
    Remove(usize),
}

impl Edit {
    fn save(self) -> Result<(), NotSaved> {
        let Lecture { mut slides } = kept();
        match self {
            Self::Append(more) => slides.extend(more),
            Self::Caption(index, text) if index < slides.len() => {
                slides[index].caption = text.to_string()
            }
            Self::Later(index) if index + 1 < slides.len() => slides.swap(index, index + 1),
            Self::Remove(index) if index < slides.len() => drop(slides.remove(index)),
            // Another tab has taken that bookmark away.
            _ => {}
        }
        Shelf::Lasting.save("lecture", &Lecture { slides })
    }
}
