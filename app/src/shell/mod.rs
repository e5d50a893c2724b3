//! Everything around the benches: addresses, settings, drafts, sharing and presenting.

mod bench_page;
pub mod drafts;
pub mod examples;
mod header;
mod home;
mod lecture;
pub mod route;
mod settings;
pub mod share;
pub mod storage;

use crate::frame::{Icon, Language, Mode, Tone, icon, use_words};
use crate::{course, engine, glue};
use bench_page::BenchPage;
use gloo_events::EventListener;
use header::Header;
use home::Home;
use lecture::{LectureBar, Playing};
use route::Page;
use settings::Settings;
use std::rc::Rc;
use stepcheck_protocol::link::{LinkError, Scene};
use yew::prelude::*;

#[component]
pub fn App() -> Html {
    let (settings, language) = (use_state(Settings::load), use_state(|| None));
    let loaded = language.setter();
    use_effect_with(settings.language(), |&wanted| {
        wasm_bindgen_futures::spawn_local(async move {
            // If the other language cannot be fetched, the present one stays.
            if let Some(messages) =
                glue::messages(&wanted.to_string()).await.ok().and_then(|text| text.as_string())
            {
                loaded.set(Some(Language::new(wanted, &messages)));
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

#[derive(Clone, Default)]
struct Visit {
    /// Counts arrivals, so that each gets a fresh page.
    number: u32,
    page: Page,
    /// Why the address just asked for was not opened. The page before stays.
    broken: Option<LinkError>,
    lecture: Option<Playing>,
}

enum Action {
    /// The address has changed.
    Arrive,
    Edit(Scene),
    Lecture(Option<Playing>),
    Dismiss,
}

impl Reducible for Visit {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut visit = Rc::unwrap_or_clone(self);
        match action {
            Action::Arrive => match route::current(visit.page.scene()) {
                Ok(Page::Lecture(lecture)) => visit.play(Some(Playing { lecture, slide: 0 })),
                Ok(page) => visit.show(page),
                Err(error) => visit.broken = Some(error),
            },
            Action::Edit(scene) => visit.page = Page::Bench(Rc::new(scene)),
            Action::Lecture(playing) => visit.play(playing),
            Action::Dismiss => visit.broken = None,
        }
        Rc::new(visit)
    }
}

impl Visit {
    fn show(&mut self, page: Page) {
        (self.number, self.page, self.broken) = (self.number + 1, page, None);
    }

    fn play(&mut self, playing: Option<Playing>) {
        if let Some(scene) = playing.as_ref().and_then(Playing::scene) {
            route::replace(scene, None);
            self.show(Page::Bench(Rc::new(scene.clone())));
        }
        Playing::remember(playing.as_ref());
        self.lecture = playing;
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
    let visit = use_reducer(|| {
        let start = Visit { lecture: Playing::recall(), ..Visit::default() };
        Rc::unwrap_or_clone(Rc::new(start).reduce(Action::Arrive))
    });
    let dispatcher = visit.dispatcher();
    let act = Callback::from(move |action| dispatcher.dispatch(action));
    let arrive = act.clone();
    use_effect_with((), move |()| {
        engine::warm_up();
        let listener = EventListener::new(&gloo_utils::window(), "popstate", move |_| {
            arrive.emit(Action::Arrive)
        });
        move || drop(listener)
    });
    let mode = Mode {
        hide_verdict: settings.presenting,
        lecture: visit.lecture.is_some(),
        ..Mode::default()
    };
    let scene = visit.page.scene().cloned();
    let page = match &visit.page {
        Page::Bench(scene) => html! { <BenchPage {scene} on_scene={act.reform(Action::Edit)} /> },
        Page::Course(page) => html! { <course::Course page={page.clone()} /> },
        Page::Home | Page::Lecture(_) => html! { <Home /> },
    };
    html! {
        <ContextProvider<Mode> context={mode}>
            <Header {scene} in_course={matches!(visit.page, Page::Course(_))} settings={settings.clone()} {on_settings} on_lecture={act.reform(Action::Lecture)} />
            <div class="strips">
                if let Some(error) = &visit.broken {
                    <div class="strip bad" role="alert">
                        { Tone::Warn.icon() }<p>{ words.fact(error) }</p>
                        <button type="button" class="quiet" aria-label={words.say("close")} onclick={act.reform(|_| Action::Dismiss)}>{ icon(Icon::Cross) }</button>
                    </div>
                }
                if let Some(playing) = visit.lecture.clone() {
                    <LectureBar {playing} scene={visit.page.scene().cloned()} on_lecture={act.reform(Action::Lecture)} />
                }
            </div>
            <>{ for [html! { <main key={visit.number}>{ page }</main> }] }</>
        </ContextProvider<Mode>>
    }
}
