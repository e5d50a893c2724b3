//! JSON in the browser's storage, apart for each copy of the site on a host.

use gloo_events::EventListener;
use gloo_utils::window;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use web_sys::{Event, Storage};
use yew::prelude::*;

const VERSION: u32 = 1;
/// Version 0.1 kept everything under this, wherever it was hosted. Such keys are still read.
const SHARED_PREFIX: &str = "stepcheck.";

thread_local! {
    /// What lasting storage has refused, by key. It is read like the rest until the page closes.
    static REFUSED: RefCell<BTreeMap<String, String>> = RefCell::default();
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    content: T,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Lasting,
    /// Survives a reload, but is not shared with other tabs.
    ThisTab,
}

/// Storage is blocked or full.
pub struct NotSaved;

/// The prefix that is written, as in `stepcheck./course/c/#`, and the one that is only read.
fn prefixes() -> [String; 2] {
    let location = window().location();
    // A file on a memory stick has another path every time.
    let is_file = location.protocol().is_ok_and(|protocol| protocol == "file:");
    let path = location.pathname().ok().filter(|_| !is_file).unwrap_or_default();
    let (folder, _) = path.rsplit_once('/').unwrap_or_default();
    [format!("{SHARED_PREFIX}{folder}/#"), SHARED_PREFIX.into()]
}

impl Shelf {
    fn storage(self) -> Option<Storage> {
        match self {
            Self::Lasting => window().local_storage().ok()?,
            Self::ThisTab => window().session_storage().ok()?,
        }
    }

    pub fn load<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        let item = |prefix: String| self.storage()?.get_item(&(prefix + key)).ok()?;
        let refused = REFUSED.with_borrow(|refused| refused.get(key).cloned());
        let text = refused.or_else(|| prefixes().into_iter().find_map(item))?;
        let stored: Stored<T> = serde_json::from_str(&text).ok()?;
        (stored.version == VERSION).then_some(stored.content)
    }

    pub fn save(self, key: &str, content: &impl Serialize) -> Result<(), NotSaved> {
        let text =
            serde_json::to_string(&Stored { version: VERSION, content }).expect("plain data");
        let outcome = self.write(key, text);
        self.tell_this_page();
        outcome
    }

    fn write(self, key: &str, text: String) -> Result<(), NotSaved> {
        let [prefix, _] = prefixes();
        let written =
            self.storage().and_then(|storage| storage.set_item(&(prefix + key), &text).ok());
        REFUSED.with_borrow_mut(|refused| match written {
            None if self == Self::Lasting => refused.insert(key.into(), text),
            _ => refused.remove(key),
        });
        written.ok_or(NotSaved)
    }

    pub fn remove(self, key: &str) {
        for prefix in prefixes() {
            let _ = self.storage().map(|storage| storage.remove_item(&(prefix + key)));
        }
        // There may now be room for what was refused.
        for (waiting, text) in REFUSED.take().into_iter().filter(|(waiting, _)| waiting != key) {
            let _ = Self::Lasting.write(&waiting, text);
        }
        self.tell_this_page();
    }

    /// The rest of every key that starts with `start`.
    pub fn keys_after(self, start: &str) -> Vec<String> {
        let mut keys: BTreeSet<_> = REFUSED.with_borrow(|all| all.keys().cloned().collect());
        if let Some(storage) = self.storage() {
            let prefixes = prefixes();
            let ours = |key: String| {
                prefixes.iter().find_map(|prefix| key.strip_prefix(prefix)).map(str::to_owned)
            };
            let count = storage.length().unwrap_or(0);
            keys.extend((0..count).filter_map(|index| ours(storage.key(index).ok()??)));
        }
        keys.iter().filter_map(|key| key.strip_prefix(start)).map(str::to_owned).collect()
    }

    /// The browser itself tells only the other tabs.
    fn tell_this_page(self) {
        if self == Self::Lasting {
            let _ = Event::new("storage").map(|event| window().dispatch_event(&event));
        }
    }
}

/// Redraws the component whenever any tab stores something, so that it never shows, and then
/// saves, an old value. The result says whether all that this page has stored was accepted.
#[hook]
pub fn use_storage() -> Result<(), NotSaved> {
    let redraw = use_force_update();
    use_effect_with((), move |()| {
        let listener = EventListener::new(&window(), "storage", move |_| redraw.force_update());
        move || drop(listener)
    });
    REFUSED.with_borrow(BTreeMap::is_empty).then_some(()).ok_or(NotSaved)
}
