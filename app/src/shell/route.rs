//! What the address in the browser's bar means, and keeping it up to date.

use super::{drafts, examples};
use crate::{benches, course};
use gloo_utils::{history, window};
use serde::Deserialize;
use serde_json::Value;
use std::rc::Rc;
use stepcheck_protocol::Kind;
use stepcheck_protocol::link::{self, Lecture, LinkError, Scene};

#[derive(Clone, Default, PartialEq)]
pub enum Page {
    #[default]
    Home,
    /// The address names something whose code is still on its way.
    Loading,
    Bench(Rc<Scene>),
    Lecture(Rc<Lecture>),
    Course(course::Page),
}

impl Page {
    /// What can be shown for the address with the home page's code alone.
    pub fn while_loading() -> Self {
        if is_home() { Self::Home } else { Self::Loading }
    }

    pub fn scene(&self) -> Option<&Rc<Scene>> {
        if let Self::Bench(scene) = self { Some(scene) } else { None }
    }
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

fn is_home() -> bool {
    matches!(fragment().as_str(), "" | "/")
}

/// The page that the address names. `before` is the scene that is being left.
pub fn current(before: Option<&Rc<Scene>>) -> Result<Page, LinkError> {
    if is_home() {
        return Ok(Page::Home);
    }
    let fragment = fragment();
    let bench = |scene| benches::checked(scene).map(|scene| Page::Bench(Rc::new(scene)));
    let Some(path) = fragment.strip_prefix('/') else {
        // A draft is saved at once, and the address a moment later.
        let draft = draft_id().and_then(|id| drafts::load(&id));
        return match (unpack(&fragment)?, draft) {
            (Page::Bench(scene), Some(draft)) => {
                bench(Scene { view: scene.view.clone(), ..draft.scene })
            }
            (page, _) => Ok(page),
        };
    };
    let (scene, draft) = match (path.split_once('/'), path.parse::<Kind>()) {
        (Some(("example", id)), _) => {
            return bench(examples::find(id).ok_or(LinkError::NotALink)?.scene());
        }
        (Some(("draft", id)), _) => {
            (drafts::load(id).ok_or(LinkError::NotALink)?.scene, Some(id.to_owned()))
        }
        (_, Ok(kind)) => opening(kind, before),
        _ => return course::Page::at(path).map(Page::Course).ok_or(LinkError::NotALink),
    };
    replace(&scene, draft.as_deref());
    bench(scene)
}

fn unpack(fragment: &str) -> Result<Page, LinkError> {
    let content: Value = link::unpack(fragment)?;
    if content.get("slides").is_some() {
        let mut lecture = Lecture::deserialize(&content)?;
        for slide in &mut lecture.slides {
            slide.scene = benches::checked(slide.scene.clone())?;
        }
        Ok(Page::Lecture(Rc::new(lecture)))
    } else if content.get("bench").is_some() {
        Ok(Page::Bench(Rc::new(benches::checked(Scene::deserialize(&content)?)?)))
    } else {
        course::Page::unpacked(&content).map(Page::Course)
    }
}

/// What a bench opens with, and its draft's id: the C program in hand, else the latest draft,
/// else the first example.
fn opening(bench: Kind, before: Option<&Rc<Scene>>) -> (Scene, Option<String>) {
    let reads_c = |kind| matches!(kind, Kind::Loops | Kind::Bugs | Kind::Run);
    let scene = |request| Scene { bench, request, view: Default::default() };
    if let Some(before) =
        before.filter(|before| before.bench != bench && reads_c(bench) && reads_c(before.bench))
    {
        let mut carried = scene(before.request.clone());
        carried.keep_only_the_program();
        return (carried, None);
    }
    if let Some((id, draft)) = drafts::of(bench).into_iter().next() {
        return (draft.scene, Some(id));
    }
    (
        examples::of(bench)
            .next()
            .map_or_else(|| scene(serde_json::json!({})), examples::Example::scene),
        None,
    )
}

/// The draft that this entry of the browser's history is editing.
pub fn draft_id() -> Option<String> {
    history().state().ok()?.as_string()
}

/// Makes the address the scene's permalink, without adding to the history.
pub fn replace(scene: &Scene, draft: Option<&str>) {
    // Safari refuses when asked too often; the next change catches up.
    let _ = history().replace_state_with_url(
        &draft.into(),
        "",
        Some(&format!("#{}", link::pack(scene))),
    );
}

/// The whole address that opens `content`; `query` is empty or starts with `?`.
pub fn address(query: &str, content: &impl serde::Serialize) -> String {
    let here = window().location().href().unwrap_or_default();
    let page = here.split(['?', '#']).next().unwrap_or_default();
    format!("{page}{query}#{}", link::pack(content))
}

/// The value of a parameter before the `#`, as in `?embed&lang=zh`.
pub fn parameter(name: &str) -> Option<String> {
    let query = window().location().search().ok()?;
    let mut pairs = query
        .trim_start_matches('?')
        .split('&')
        .map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    pairs.find(|(key, _)| *key == name).map(|(_, value)| value.to_owned())
}
