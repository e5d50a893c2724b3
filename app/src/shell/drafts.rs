//! Drafts: every document that the user has edited, with the notes typed beside it.
//!
//! A page writes only to drafts that it began itself, so tabs cannot overwrite each other. An edit
//! that replaces text also begins a new draft, and so leaves the old text where it was.

use super::examples;
use crate::frame::{Notebook, Notes};
use crate::store::{self, NotSaved, Shelf};
use crate::{benches, glue};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::cell::RefCell;
use stepcheck_protocol::Kind;
use stepcheck_protocol::link::Scene;
use yew::prelude::*;

thread_local!(static BEGUN_HERE: RefCell<Vec<String>> = RefCell::default());

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub scene: Scene,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    notes: Notes,
    /// Milliseconds since 1970.
    pub saved_at: f64,
}

impl Draft {
    /// Whether they differ in no more than the step on show.
    fn is_same_work(&self, other: &Self) -> bool {
        (self.scene.bench, &self.scene.request, &self.notes)
            == (other.scene.bench, &other.scene.request, &other.notes)
    }

    fn write(&self, id: &str) -> Result<(), NotSaved> {
        Shelf::Lasting.save(&format!("draft.{id}"), self)
    }
}

pub fn load(id: &str) -> Option<Draft> {
    Shelf::Lasting.load(&format!("draft.{id}"))
}

pub fn remove(id: &str) {
    Shelf::Lasting.remove(&format!("draft.{id}"));
}

/// Every draft with its id, the latest first.
pub fn all() -> Vec<(String, Draft)> {
    let ids = Shelf::Lasting.keys_after("draft.").into_iter();
    let mut drafts: Vec<_> = ids.filter_map(|id| load(&id).map(|draft| (id, draft))).collect();
    drafts.sort_by(|(_, one), (_, other)| other.saved_at.total_cmp(&one.saved_at));
    drafts
}

pub fn of(bench: Kind) -> Vec<(String, Draft)> {
    all().into_iter().filter(|(_, draft)| draft.scene.bench == bench).collect()
}

/// Adds those of a backup's drafts that are not here already.
pub fn import(drafts: &[Draft]) -> Result<(), NotSaved> {
    let here = all();
    let is_new = |draft: &&Draft| !here.iter().any(|(_, ours)| ours.is_same_work(draft));
    drafts.iter().filter(is_new).try_for_each(|draft| draft.write(&fresh_id()))
}

fn fresh_id() -> String {
    format!("{:x}", (js_sys::Math::random() * 2f64.powi(52)) as u64)
}

/// The document on a page, and the draft that holds it, if any.
struct Editing {
    draft: Draft,
    id: Option<String>,
}

impl Editing {
    /// Takes an edit. The result is the id of the draft that it is now safe in.
    fn save(&mut self, edited: Draft) -> Result<String, NotSaved> {
        let now = Draft { saved_at: js_sys::Date::now(), ..edited };
        let before = std::mem::replace(&mut self.draft, now.clone());
        let holds_before = |id: &String| {
            let spelt_out =
                |held: Draft| Some(Draft { scene: benches::checked(held.scene).ok()?, ..held });
            load(id).and_then(spelt_out).is_some_and(|held| held.is_same_work(&before))
        };
        let holder = self.id.take().filter(holds_before);
        let work = |draft: &Draft| json!([draft.scene.request, draft.notes]);
        let replaces = store::replaces(&work(&before), &work(&now));
        // A document that came in a link may be nowhere else.
        if replaces && holder.is_none() && examples::shown_in(&before.scene).is_none() {
            let _ = Draft { saved_at: now.saved_at - 1.0, ..before }.write(&fresh_id());
        }
        let id = BEGUN_HERE.with_borrow_mut(|ours| {
            holder.filter(|id| !replaces && ours.contains(id)).unwrap_or_else(|| {
                let id = fresh_id();
                ours.push(id.clone());
                id
            })
        });
        glue::ask_to_persist();
        now.write(self.id.insert(id.clone())).map(|()| id)
    }
}

/// What keeps a page's work: a callback for each new scene, and the context for its notes.
///
/// The page opens with `scene`, from the draft `id` if there is one. After each edit `on_saved`
/// gets the scene, and its draft's id unless storage refused it.
#[hook]
pub fn use_draft(
    scene: &Scene,
    id: Option<String>,
    on_saved: Callback<(Scene, Option<String>)>,
) -> (Callback<Scene>, Notebook) {
    let redraw = use_force_update();
    let editing = use_mut_ref(|| {
        let notes = id.as_deref().and_then(load).map(|draft| draft.notes).unwrap_or_default();
        Editing { draft: Draft { scene: scene.clone(), notes, saved_at: 0.0 }, id }
    });
    // Saves within the event itself: the page may be gone before it is next drawn.
    let shared = editing.clone();
    let keep = Callback::from(move |edited: Draft| {
        let mut editing = shared.borrow_mut();
        if edited.is_same_work(&editing.draft) {
            editing.draft = edited;
        } else {
            on_saved.emit((edited.scene.clone(), editing.save(edited).ok()));
            redraw.force_update();
        }
    });
    let notes = editing.borrow().draft.notes.clone();
    let latest = move || editing.borrow().draft.clone();
    let draft = latest.clone();
    let on_edit = keep.reform(move |edit: Box<dyn FnOnce(&mut Notes)>| {
        let mut draft = draft();
        edit(&mut draft.notes);
        draft
    });
    (keep.reform(move |scene| Draft { scene, ..latest() }), Notebook { notes, on_edit })
}
