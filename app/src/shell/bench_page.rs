//! A bench on a page of its own: examples, drafts, the address, and a pinned run to compare with.

use super::{drafts, examples, route};
use crate::benches::AnyBench;
use crate::course::MakeExercise;
use crate::frame::{Icon, Menu, Mode, Prose, Tone, icon, use_words};
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use stepcheck_protocol::Kind;
use stepcheck_protocol::link::Scene;
use wasm_bindgen::JsValue;
use yew::prelude::*;

const ADDRESS_MILLISECONDS: u32 = 120;

#[derive(Properties, PartialEq)]
pub struct BenchPageProps {
    pub scene: Rc<Scene>,
    pub on_scene: Callback<Scene>,
}

#[component]
pub fn BenchPage(BenchPageProps { scene, on_scene }: &BenchPageProps) -> Html {
    let (words, mode) = (use_words(), use_context::<Mode>().unwrap_or_default());
    let (unsaved, pinned) = (use_state_eq(|| false), use_state(|| None::<Rc<Scene>>));
    let (saved, timer) = (use_mut_ref(|| scene.clone()), use_mut_ref(|| None));
    let failed = unsaved.setter();
    use_effect_with(scene.clone(), move |scene| {
        if saved.borrow().request != scene.request {
            let (before, id) = (saved.borrow().clone(), route::draft_id());
            let outcome = drafts::save(id.clone(), &before, scene);
            failed.set(outcome.is_err());
            // Without a draft, the address alone carries the edit across a reload.
            let now = outcome.ok();
            if now != id {
                route::replace(scene, now.as_deref());
            }
        }
        if saved.replace(scene.clone()) != *scene {
            let scene = scene.clone();
            timer.replace(Some(Timeout::new(ADDRESS_MILLISECONDS, move || {
                route::replace(&scene, route::draft_id().as_deref())
            })));
        }
    });
    let example = *use_memo(scene.request.clone(), |_| examples::shown_in(scene));
    let title = example.map_or_else(
        || words.say(&format!("bench-{}-title", scene.bench)),
        |example| words.text(&example.title).to_owned(),
    );
    use_effect_with(title.clone(), |title| {
        gloo_utils::document().set_title(&format!("{title} · Stepcheck"));
        || gloo_utils::document().set_title("Stepcheck")
    });
    let (pin, pinned_next) = (pinned.setter(), pinned.is_none().then(|| scene.clone()));
    // The pinned run keeps its request, and steps along with the live one.
    let compared = pinned.as_ref().map(|pinned| {
        let live = scene.clone();
        let on_scene = on_scene.reform(move |moved: Scene| Scene { view: moved.view, ..(*live).clone() });
        let scene = Rc::new(Scene { view: scene.view.clone(), ..(**pinned).clone() });
        html! {
            <ContextProvider<Mode> context={Mode { embedded: true, frozen: true, ..mode }}>
                <div class="pinned" role="group" aria-label={words.say("compare-pinned")}><AnyBench {scene} {on_scene} /></div>
            </ContextProvider<Mode>>
        }
    });
    html! {
        <div class="bench-page">
            <div class="bench-bar">
                <h1>{ title }</h1>
                <p><Prose text={example.map(|example| words.text(&example.about).to_owned()).unwrap_or_default()} /></p>
                <div class="row">
                    <Menu label={words.say("examples")}><Documents bench={scene.bench} /></Menu>
                    <MakeExercise {scene} />
                    <button type="button" class="quiet" aria-pressed={pinned.is_some().to_string()} title={words.say("compare-about")} aria-label={words.say("compare")}
                        onclick={move |_| pin.set(pinned_next.clone())}>{ icon(Icon::Pin) }<span>{ words.say("compare") }</span></button>
                </div>
            </div>
            <div>if *unsaved { <div class="strip warn" role="alert">{ Tone::Warn.icon() }<p>{ words.say("storage-failed") }</p></div> }</div>
            <div class="benches">{ compared.unwrap_or_default() }<AnyBench {scene} {on_scene} /></div>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct DocumentsProps {
    bench: Kind,
}

/// The bench's examples and the user's drafts.
#[component]
fn Documents(&DocumentsProps { bench }: &DocumentsProps) -> Html {
    let words = use_words();
    let drafts = drafts::of(bench);
    let draft = |(id, draft): &(String, drafts::Draft)| {
        let time = js_sys::Date::new(&draft.saved_at.into())
            .to_locale_string(&words.language().to_string(), &JsValue::UNDEFINED);
        let lines =
            draft.scene.request["source"].as_str().unwrap_or_default().lines().map(str::trim);
        let opening: String = lines
            .filter(|line| !line.starts_with('#'))
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(60)
            .collect();
        let (doomed, question) = (id.clone(), words.say("drafts-remove"));
        let onclick = move |_| {
            if gloo_utils::window().confirm_with_message(&question) == Ok(true) {
                drafts::remove(&doomed);
            }
        };
        html! {
            <div class="draft">
                <a href={format!("#/draft/{id}")}><span>{ String::from(time) }</span><code>{ opening }</code></a>
                <button type="button" aria-label={words.say("remove")} {onclick}>{ icon(Icon::Cross) }</button>
            </div>
        }
    };
    html! {
        <>
            for example in examples::of(bench) { <a href={example.href()}>{ words.text(&example.title) }</a> }
            if !drafts.is_empty() { <h2>{ words.say("drafts") }</h2>{ for drafts.iter().map(draft) } }
        </>
    }
}
