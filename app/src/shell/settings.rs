//! The reader's own preferences, which are no part of a link.

use super::route;
use crate::store::Shelf;
use serde::{Deserialize, Serialize};
use stepcheck_words::Language;

/// The type sizes of Present mode, in per cent.
pub const TYPE_SIZES: std::ops::RangeInclusive<u32> = 100..=200;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// A language tag.
    pub language: String,
    /// `None` follows the system.
    pub dark: Option<bool>,
    pub type_size: u32,
    /// Kept for this tab only, so that the next visit starts at the desk.
    #[serde(skip)]
    pub presenting: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let language = gloo_utils::window().navigator().language().unwrap_or_default();
        Self { language, dark: None, type_size: 120, presenting: false }
    }
}

impl Settings {
    pub fn load() -> Self {
        let stored: Self = Shelf::Lasting.load("settings").unwrap_or_default();
        Self {
            language: route::parameter("lang").unwrap_or(stored.language),
            presenting: Shelf::ThisTab.load("presenting").unwrap_or_default(),
            ..stored
        }
    }

    /// Where storage is blocked, the settings last until the tab closes.
    pub fn save(&self) {
        let _ = Shelf::Lasting.save("settings", self);
        let _ = Shelf::ThisTab.save("presenting", &self.presenting);
    }

    pub fn language(&self) -> Language {
        Language::from_tag(&self.language)
    }

    pub fn is_dark(&self) -> bool {
        let system =
            || gloo_utils::window().match_media("(prefers-color-scheme: dark)").ok().flatten();
        self.dark.unwrap_or_else(|| system().is_some_and(|query| query.matches()))
    }

    pub fn apply(&self) {
        let root = gloo_utils::document_element();
        let size = if self.presenting { self.type_size } else { 100 };
        let theme = self.dark.map_or("system", |dark| if dark { "dark" } else { "light" });
        let language = if self.language() == Language::Chinese { "zh-CN" } else { "en" };
        let _ = root.set_attribute("style", &format!("font-size: {size}%"));
        let _ = root.set_attribute("data-theme", theme);
        let _ = root.set_attribute("lang", language);
        let _ = root.class_list().toggle_with_force("presenting", self.presenting);
        let _ = root.class_list().toggle_with_force("embed", route::parameter("embed").is_some());
    }
}
