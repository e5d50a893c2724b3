//! What the browser keeps for us: JSON, under keys that start with `stepcheck.`.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use web_sys::Storage;

const PREFIX: &str = "stepcheck.";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    content: T,
}

#[derive(Clone, Copy)]
pub enum Shelf {
    Lasting,
    /// Survives a reload, but is not shared with other tabs.
    ThisTab,
}

/// Storage is blocked or full.
pub struct NotSaved;

impl Shelf {
    fn storage(self) -> Option<Storage> {
        let window = gloo_utils::window();
        match self {
            Self::Lasting => window.local_storage().ok()?,
            Self::ThisTab => window.session_storage().ok()?,
        }
    }

    pub fn load<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        let text = self.storage()?.get_item(&format!("{PREFIX}{key}")).ok()??;
        let stored: Stored<T> = serde_json::from_str(&text).ok()?;
        (stored.version == VERSION).then_some(stored.content)
    }

    pub fn save(self, key: &str, content: &impl Serialize) -> Result<(), NotSaved> {
        let text =
            serde_json::to_string(&Stored { version: VERSION, content }).expect("plain data");
        self.storage()
            .ok_or(NotSaved)?
            .set_item(&format!("{PREFIX}{key}"), &text)
            .map_err(|_| NotSaved)
    }

    pub fn remove(self, key: &str) {
        let _ = self.storage().map(|storage| storage.remove_item(&format!("{PREFIX}{key}")));
    }

    /// The rest of every key that starts with `start`.
    pub fn keys_after(self, start: &str) -> Vec<String> {
        let Some(storage) = self.storage() else { return Vec::new() };
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| Some(key.strip_prefix(PREFIX)?.strip_prefix(start)?.to_owned()))
            .collect()
    }
}
