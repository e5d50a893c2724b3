//! Everything around the benches: addresses, settings, drafts, sharing and presenting.

mod bench_page;
mod documents;
pub mod drafts;
pub mod examples;
mod header;
mod home;
mod later;
pub mod lecture;
mod others;
pub mod route;
mod scrolling;
mod settings;
pub mod share;
pub mod unsaved;
mod visit;

use crate::course::CourseProps;
use crate::frame::{Icon, Language, Mode, Tone, icon_button, use_words};
use crate::{engine, glue};
use bench_page::BenchPageProps;
use gloo_events::EventListener;
use header::Header;
use home::Home;
use lecture::LectureBar;
use route::Page;
use settings::Settings;
use visit::{Action, Trouble, Visit};
use yew::prelude::*;

#[component]
pub fn App() -> Html {
    let (settings, language) = (use_state(Settings::load), use_state(|| None));
    let loaded = language.setter();
    use_effect_with(settings.language(), |&wanted| {
        wasm_bindgen_futures::spawn_local(async move {
            // If the other language cannot be fetched, the present one stays.
            match glue::messages(&wanted.to_string()).await.map(|text| text.as_string()) {
                Ok(text) => loaded.set(Some(Language::new(wanted, &text.unwrap_or_default()))),
                Err(cause) => glue::cannot_start(&cause),
            }
        });
    });
    use_effect_with((*settings).clone(), Settings::apply);
    let setter = settings.setter();
    let on_settings = move |settings: Settings| {
        settings.save();
        setter.set(settings);
    };
    let Some(language) = (*language).clone() else { return Html::default() };
    html! {
        <ContextProvider<Language> context={language}>
            <Shell settings={(*settings).clone()} {on_settings} />
        </ContextProvider<Language>>
    }
}

#[derive(Properties, PartialEq)]
struct ShellProps {
    settings: Settings,
    on_settings: Callback<Settings>,
}

#[component]
fn Shell(ShellProps { settings, on_settings }: &ShellProps) -> Html {
    let words = use_words();
    let visit = use_reducer(Visit::new);
    let act = visit.dispatcher().to_callback();
    use_effect_with(visit.dispatcher(), |dispatcher| {
        let act = dispatcher.clone().to_callback();
        let arrive = move || {
            act.emit(Action::Depart);
            let arrived = act.reform(Action::Arrive);
            wasm_bindgen_futures::spawn_local(
                async move { arrived.emit(later::load().await.ok()) },
            );
        };
        arrive();
        engine::warm_up();
        let listener = EventListener::new(&gloo_utils::window(), "popstate", move |_| arrive());
        move || drop(listener)
    });
    scrolling::use_scrolling_keys();
    let mode = Mode {
        hide_verdict: settings.presenting,
        presenting: settings.presenting,
        lecture: visit.lecture.is_some(),
        ..Mode::default()
    };
    let scene = visit.page.scene().cloned();
    let page = match (&visit.page, visit.later) {
        (Page::Bench(scene), Some(later)) => (later.bench)(BenchPageProps {
            scene: scene.clone(),
            lecture: visit.lecture.clone(),
            on_scene: act.reform(Action::Edit),
        }),
        (Page::Course(page), Some(later)) => (later.course)(CourseProps { page: page.clone() }),
        (Page::Loading, _) => {
            html! { <p class="empty" role="status"><span class="spinner" />{ words.say("loading") }</p> }
        }
        _ => html! { <Home /> },
    };
    let trouble = visit.trouble.as_ref().map(|trouble| match trouble {
        Trouble::Link(error) => words.fact(error),
        Trouble::Download => words.say("download-failed"),
    });
    html! {
        <ContextProvider<Mode> context={mode}>
            <Header {scene} lecture={visit.lecture.clone()} later={visit.later} in_course={matches!(visit.page, Page::Course(_))} settings={settings.clone()} {on_settings} on_lecture={act.reform(Action::Lecture)} />
            <div class="strips">
                if let Some(trouble) = trouble {
                    <div class="strip bad" role="alert">
                        { Tone::Warn.icon() }<p>{ trouble }</p>
                        { icon_button(Icon::Cross, words.say("close"), act.reform(|_| Action::Dismiss)) }
                    </div>
                }
                if let Some(playing) = visit.lecture.clone() {
                    <LectureBar {playing} scene={visit.page.scene().cloned()} on_lecture={act.reform(Action::Lecture)} />
                }
            </div>
            <>{ for [html! { <main key={visit.number} tabindex="-1">{ page }</main> }] }</>
        </ContextProvider<Mode>>
    }
}
