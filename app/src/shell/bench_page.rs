//! A bench on a page of its own: examples, drafts, the address, and a pinned run to compare with.

use super::documents::Documents;
use super::drafts::use_draft;
use super::lecture::Playing;
use super::others::Others;
use super::unsaved::Unsaved;
use super::{examples, route};
use crate::benches::AnyBench;
use crate::course::MakeExercise;
use crate::frame::{Aside, Icon, Menu, Mode, Notebook, Prose, icon, use_words};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use stepcheck_protocol::Kind;
use stepcheck_protocol::link::Scene;
use stepcheck_protocol::sat::{Method, Sat};
use yew::prelude::*;

const ADDRESS_MILLISECONDS: u32 = 120;

#[derive(Properties, PartialEq)]
pub struct BenchPageProps {
    pub scene: Rc<Scene>,
    pub lecture: Option<Playing>,
    pub on_scene: Callback<Scene>,
}

#[component]
pub fn BenchPage(BenchPageProps { scene, lecture, on_scene }: &BenchPageProps) -> Html {
    let (words, mode) = (use_words(), use_context::<Mode>().unwrap_or_default());
    let playing = lecture.clone();
    // A new draft's id goes into the history at once, so that a reload finds the edit.
    let on_saved = Callback::from(move |(scene, id): (Scene, Option<String>)| {
        if id != route::draft_id() {
            route::replace(&scene, playing.as_ref(), id.as_deref());
        }
    });
    let (keep, notebook) = use_draft(scene, route::draft_id(), on_saved);
    let on_scene = on_scene.reform(move |scene: Scene| {
        keep.emit(scene.clone());
        scene
    });
    use_address(scene, lecture);
    let example = *use_memo(scene.request.clone(), |_| examples::shown_in(scene));
    let title = example.map_or_else(
        || words.say(&format!("bench-{}-title", scene.bench)),
        |example| words.text(&example.title).to_owned(),
    );
    use_effect_with(title.clone(), |title| {
        gloo_utils::document().set_title(&format!("{title} · Stepcheck"));
        || gloo_utils::document().set_title("Stepcheck")
    });
    let (pinned, live) = (&scene.view.pinned, scene.clone());
    let on_compare = on_scene.reform(move |_| toggle_comparison(&live));
    // The pinned run keeps its request, and steps along with the live one.
    let compared = pinned.as_ref().map(|pinned| {
        let live = scene.clone();
        let on_scene = on_scene.reform(move |moved: Scene| Scene { view: moved.view, ..(*live).clone() });
        let scene = Rc::new(Scene { bench: scene.bench, request: (**pinned).clone(), view: scene.view.clone() });
        html! {
            <ContextProvider<Mode> context={Mode { embedded: true, frozen: true, ..mode }}>
                <div class="pinned" role="group" aria-label={words.say("compare-pinned")}><AnyBench {scene} {on_scene} /></div>
            </ContextProvider<Mode>>
        }
    });
    let has_others = route::C_BENCHES.contains(&scene.bench)
        && pinned.is_none()
        && route::parameter("embed").is_none();
    let shown = scene.clone();
    let aside = Aside(Callback::from(
        move |is_idle| html! { if has_others { <Others scene={shown.clone()} {is_idle} /> } },
    ));
    html! {
        <ContextProvider<Notebook> context={notebook}>
            <div class="bench-page">
                <div class="bench-bar">
                    <h1>{ title }</h1>
                    <p><Prose text={example.map(|example| words.text(&example.about).to_owned()).unwrap_or_default()} /></p>
                    <div class="row">
                        <Menu label={words.say("examples")}><Documents bench={scene.bench} /></Menu>
                        <MakeExercise {scene} />
                        <button type="button" class="quiet" aria-pressed={pinned.is_some().to_string()} title={words.say("compare-about")} aria-label={words.say("compare")}
                            onclick={on_compare}>{ icon(Icon::Pin) }<span>{ words.say("compare") }</span></button>
                    </div>
                </div>
                <div><Unsaved /></div>
                <div class="benches">
                    { compared.unwrap_or_default() }
                    <ContextProvider<Aside> context={aside}><AnyBench {scene} {on_scene} /></ContextProvider<Aside>>
                </div>
            </div>
        </ContextProvider<Notebook>>
    }
}

/// Pins the run, and turns to its document, which is to be edited next; or ends the comparison.
/// In SAT there is nothing to edit: the other method is pinned.
fn toggle_comparison(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    let solved = scene.request::<Sat>().ok().filter(|_| scene.bench == Kind::Sat);
    let view = &mut scene.view;
    if view.pinned.take().is_some() {
        return scene;
    }
    if let Some(mut request) = solved {
        let method = &mut request.settings.method;
        *method = if *method == Method::Cdcl { Method::Dpll } else { Method::Cdcl };
        view.pinned = Some(Scene::of::<Sat>(&request).request.into());
        (view.stage, view.pane) = ("search".into(), None);
    } else {
        view.pinned = Some(scene.request.clone().into());
        view.pane = if view.filled { view.pane } else { Some(0) };
    }
    scene
}

/// Makes the address a link to what is on show, whenever that has changed and then held still.
#[hook]
fn use_address(scene: &Rc<Scene>, lecture: &Option<Playing>) {
    let opened = use_mut_ref(|| Some((scene.clone(), None)));
    use_effect_with((scene.clone(), lecture.clone()), move |shown| {
        let (scene, lecture) = shown.clone();
        let write = move || route::replace(&scene, lecture.as_ref(), route::draft_id().as_deref());
        let is_news = opened.take().as_ref() != Some(shown);
        let mut timer = is_news.then(|| Timeout::new(ADDRESS_MILLISECONDS, write));
        // Once the user has gone elsewhere, the address is no longer this page's to write.
        let leaving =
            EventListener::new(&gloo_utils::window(), "popstate", move |_| drop(timer.take()));
        move || drop(leaving)
    });
}
