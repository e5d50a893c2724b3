//! The bar along the top.

use super::later::Later;
use super::lecture::{DialogProps, Playing};
use super::route;
use super::settings::{Settings, TYPE_SIZES};
use super::share::ShareProps;
use crate::frame::{Icon, icon, icon_button, use_words};
use std::rc::Rc;
use stepcheck_protocol::Kind;
use stepcheck_protocol::link::Scene;
use stepcheck_words::Language;
use strum::VariantArray;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct HeaderProps {
    pub scene: Option<Rc<Scene>>,
    pub lecture: Option<Playing>,
    pub later: Option<Later>,
    pub in_course: bool,
    pub settings: Settings,
    pub on_settings: Callback<Settings>,
    pub on_lecture: Callback<Option<Playing>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Share,
    Lecture,
}

#[component]
pub fn Header(props: &HeaderProps) -> Html {
    let (words, open) = (use_words(), use_state_eq(|| None));
    let settings = &props.settings;
    let change = |change: fn(&mut Settings)| {
        let settings = settings.clone();
        props.on_settings.reform(move |_: MouseEvent| {
            let mut settings = settings.clone();
            change(&mut settings);
            settings
        })
    };
    let setter = open.setter();
    let show = Callback::from(move |dialog| setter.set(dialog));
    let link = |path: String, name: String, current: bool| {
        html! { <a href={format!("#/{path}")} aria-current={current.then_some("page")}>{ name }</a> }
    };
    let bench = props.scene.as_ref().map(|scene| scene.bench);
    let brand = html! {
        <>
            <svg viewBox="0 0 32 32" aria-hidden="true"><rect width="32" height="32" rx="7" /><path d="M6 17l5.5 6H16v-6h5v-6h5" /></svg>
            <span>{ "Stepcheck" }</span>
        </>
    };
    let link_within = |lecture| route::link_to(props.scene.as_deref(), lecture);
    if route::parameter("embed").is_some() {
        let href =
            link_within(props.lecture.as_ref()).map(|link| format!("{}#{link}", route::page()));
        return html! { <header class="header"><a class="brand" {href} target="_blank">{ brand }<small>{ words.say("embed-open") }</small></a></header> };
    }
    let other_language = change(|settings| {
        settings.language =
            if settings.language() == Language::English { "zh" } else { "en" }.into();
    });
    let (on_close, on_lecture) = (show.reform(|()| None), props.on_lecture.clone());
    let dialog =
        props.later.zip(*open).and_then(|(later, open)| match (open, props.scene.clone()) {
            (Open::Lecture, scene) => {
                Some((later.lecture)(DialogProps { scene, on_lecture, on_close }))
            }
            (Open::Share, _) => Some((later.share)(ShareProps {
                fragment: link_within(props.lecture.as_ref())?.into(),
                alone: props.lecture.as_ref().and_then(|_| link_within(None)).map(Into::into),
                on_close,
            })),
        });
    html! {
        <header class="header">
            <a class="brand" href="#/" aria-label="Stepcheck">{ brand }</a>
            <nav aria-label={words.say("nav")}>
                for &kind in Kind::VARIANTS { { link(kind.to_string(), words.say(&format!("bench-{kind}")), bench == Some(kind)) } }
                { link("lessons".into(), words.say("nav-lessons"), props.in_course) }
            </nav>
            <div class="header-tools">
                if settings.presenting {
                    { icon_button(Icon::Minus, words.say("present-smaller"), change(|settings| settings.type_size = settings.type_size.saturating_sub(10).max(*TYPE_SIZES.start()))) }
                    { icon_button(Icon::Plus, words.say("present-larger"), change(|settings| settings.type_size = (settings.type_size + 10).min(*TYPE_SIZES.end()))) }
                }
                if props.scene.is_some() || props.lecture.is_some() {
                    <button type="button" class="quiet" aria-label={words.say("share")} onclick={show.reform(|_| Some(Open::Share))}>{ icon(Icon::Share) }<span>{ words.say("share") }</span></button>
                }
                <button type="button" class="quiet" aria-label={words.say("present")} aria-pressed={settings.presenting.to_string()}
                    onclick={change(|settings| settings.presenting ^= true)}>{ icon(Icon::Present) }<span>{ words.say("present") }</span></button>
                { icon_button(Icon::Bookmark, words.say("lecture"), show.reform(|_| Some(Open::Lecture))) }
                { icon_button(Icon::Theme, words.say("theme"), change(|settings| settings.dark = Some(!settings.is_dark()))) }
                <button type="button" class="quiet language" onclick={other_language}>{ words.say("other-language") }</button>
            </div>
            // As a bare `Option` it would change this list's length, and Yew would make the buttons anew.
            <div class="header-dialog">{ dialog }</div>
        </header>
    }
}
