//! The gallery: one TOML file an example, in `static/examples`.

use serde::Deserialize;
use std::sync::LazyLock;
use stepcheck_protocol::Kind;
use stepcheck_protocol::course::Text;
use stepcheck_protocol::link::{Scene, View};

static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    serde_json::from_str(&crate::glue::examples()).expect("the examples are well formed")
});

#[derive(Deserialize)]
pub struct Example {
    pub id: String,
    pub bench: Kind,
    pub title: Text,
    pub about: Text,
    /// The few lines that its card shows.
    #[serde(default)]
    pub preview: String,
    /// It takes long enough to notice.
    #[serde(default)]
    pub heavy: bool,
    request: serde_json::Value,
    #[serde(default)]
    view: View,
}

impl Example {
    pub fn scene(&self) -> Scene {
        Scene { bench: self.bench, request: self.request.clone(), view: self.view.clone() }
    }

    pub fn href(&self) -> String {
        format!("#/example/{}", self.id)
    }
}

pub fn of(bench: Kind) -> impl Iterator<Item = &'static Example> {
    EXAMPLES.iter().filter(move |example| example.bench == bench)
}

pub fn find(id: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.id == id)
}

/// The example that this scene shows unedited, if any.
pub fn shown_in(scene: &Scene) -> Option<&'static Example> {
    let same = |example: &&Example| {
        crate::benches::checked(example.scene()).is_ok_and(|own| own.request == scene.request)
    };
    // Two examples may differ only in the stage at which they open.
    of(scene.bench).filter(same).min_by_key(|example| example.view.stage != scene.view.stage)
}
