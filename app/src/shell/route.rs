//! What the address in the browser's bar means, and keeping it up to date.

use super::lecture::Playing;
use super::{drafts, examples};
use crate::{benches, course};
use gloo_utils::{history, window};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;
use stepcheck_protocol::link::{self, Lecture, LinkError, Scene, Slide};
use stepcheck_protocol::{Kind, run};

/// The benches that hand one program to each other.
pub const C_BENCHES: [Kind; 4] = [Kind::Loops, Kind::Bugs, Kind::Proofs, Kind::Run];

#[derive(Clone, Default, PartialEq)]
pub enum Page {
    #[default]
    Home,
    /// The address names something whose code is still on its way.
    Loading,
    Bench(Rc<Scene>),
    /// With what is on show in place of the bookmark, if anything is.
    Lecture(Playing, Option<Rc<Scene>>),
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

/// A link to a lecture, and to the place that it has come to.
#[derive(Serialize, Deserialize)]
struct LectureLink {
    slides: Vec<Slide>,
    #[serde(default)]
    slide: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    detour: Option<Scene>,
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
        let edited = |shown: &Scene, draft: drafts::Draft| {
            benches::checked(Scene { view: shown.view.clone(), ..draft.scene }).map(Rc::new)
        };
        return Ok(match (unpack(&fragment)?, draft) {
            (Page::Bench(shown), Some(draft)) => Page::Bench(edited(&shown, draft)?),
            (Page::Lecture(playing, detour), Some(draft)) => {
                let shown = detour.as_deref().or(playing.scene());
                let detour = shown.map(|shown| edited(shown, draft)).transpose()?;
                Page::Lecture(playing, detour)
            }
            (page, _) => page,
        });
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
    replace(&scene, None, draft.as_deref());
    bench(scene)
}

fn unpack(fragment: &str) -> Result<Page, LinkError> {
    let content: Value = link::unpack(fragment)?;
    if content.get("slides").is_some() {
        let LectureLink { mut slides, slide, detour } = LectureLink::deserialize(&content)?;
        for slide in &mut slides {
            slide.scene = benches::checked(slide.scene.clone())?;
        }
        let slide = slide.min(slides.len().saturating_sub(1));
        let detour = detour.map(benches::checked).transpose()?.map(Rc::new);
        Ok(Page::Lecture(Playing { lecture: Rc::new(Lecture { slides }), slide }, detour))
    } else if content.get("bench").is_some() {
        Ok(Page::Bench(Rc::new(benches::checked(Scene::deserialize(&content)?)?)))
    } else {
        course::Page::unpacked(&content).map(Page::Course)
    }
}

/// What a bench opens with, and its draft's id: the C program in hand, else the latest draft,
/// else the first example.
pub fn opening(bench: Kind, before: Option<&Rc<Scene>>) -> (Scene, Option<String>) {
    let reads_c = |kind| C_BENCHES.contains(&kind);
    let scene = |request| Scene { bench, request, view: Default::default() };
    if let Some(before) =
        before.filter(|before| before.bench != bench && reads_c(bench) && reads_c(before.bench))
    {
        let program = |request: &Value| {
            let mut carried = scene(request.clone());
            carried.keep_only_the_program();
            carried
        };
        let carried = program(&before.request);
        // Its draft on this bench still has the input, options and notes that went with it.
        let mut drafts = drafts::of(bench).into_iter();
        let own = drafts.find(|(_, draft)| program(&draft.scene.request) == carried);
        // A link that says nothing of the keyboard has none, but a new run waits for its input.
        let fresh = match carried.program() {
            Ok(program) if bench == Kind::Run => {
                Scene::of::<run::Run>(&run::Request { program, ..Default::default() })
            }
            _ => carried.clone(),
        };
        return own.map_or((fresh, None), |(id, draft)| (draft.scene, Some(id)));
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

/// The fragment, without its `#`, of a link to what is on show: a scene, in its lecture if one is open.
pub fn link_to(scene: Option<&Scene>, playing: Option<&Playing>) -> Option<String> {
    let Some(playing) = playing else { return scene.map(link::pack) };
    let detour = scene.filter(|&scene| Some(scene) != playing.scene()).cloned();
    let slides = playing.lecture.slides.clone();
    Some(link::pack(&LectureLink { slides, slide: playing.slide, detour }))
}

/// Makes that link the address, without adding to the history.
pub fn replace(scene: &Scene, playing: Option<&Playing>, draft: Option<&str>) {
    let address = link_to(Some(scene), playing).map(|fragment| format!("#{fragment}"));
    // Safari refuses when asked too often; the next change catches up.
    let _ = history().replace_state_with_url(&draft.into(), "", address.as_deref());
}

/// The page's address, without its query and fragment.
pub fn page() -> String {
    let here = window().location().href().unwrap_or_default();
    here.split(['?', '#']).next().unwrap_or_default().to_owned()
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
