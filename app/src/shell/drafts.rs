//! Drafts. The first edit of an example or link starts a new one, so nothing is overwritten.

use super::storage::{NotSaved, Shelf};
use serde::{Deserialize, Serialize};
use stepcheck_protocol::Kind;
use stepcheck_protocol::link::Scene;

#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub scene: Scene,
    /// Milliseconds since 1970.
    pub saved_at: f64,
}

pub fn load(id: &str) -> Option<Draft> {
    Shelf::Lasting.load(&format!("draft.{id}"))
}

pub fn remove(id: &str) {
    Shelf::Lasting.remove(&format!("draft.{id}"));
}

/// A bench's drafts with their ids, the latest first.
pub fn of(bench: Kind) -> Vec<(String, Draft)> {
    let ids = Shelf::Lasting.keys_after("draft.").into_iter();
    let mut drafts: Vec<_> = ids
        .filter_map(|id| load(&id).map(|draft| (id, draft)))
        .filter(|(_, draft)| draft.scene.bench == bench)
        .collect();
    drafts.sort_by(|(_, one), (_, other)| other.saved_at.total_cmp(&one.saved_at));
    drafts
}

/// Saves an edit of `before`, and returns the draft's id. That is a new one if the draft `id` no
/// longer holds `before`, as when another tab has edited it.
pub fn save(id: Option<String>, before: &Scene, scene: &Scene) -> Result<String, NotSaved> {
    let holds_before = |id: &String| {
        let held = load(id).and_then(|draft| crate::benches::checked(draft.scene).ok());
        held.is_some_and(|held| held.request == before.request)
    };
    let fresh = || format!("{:x}", (js_sys::Math::random() * 2f64.powi(52)) as u64);
    let id = id.filter(holds_before).unwrap_or_else(fresh);
    let draft = Draft { scene: scene.clone(), saved_at: js_sys::Date::now() };
    Shelf::Lasting.save(&format!("draft.{id}"), &draft).map(|()| id)
}
