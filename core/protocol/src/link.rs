//! Permalinks: `v1.` followed by JSON, compressed with zlib and written in URL-safe base64.
//!
//! zlib's checksum is what tells a link that was cut short or retyped from a whole one.

use crate::{Analysis, Fact, Kind, c};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub const FORMAT_VERSION: u32 = 1;
/// The most that a link may hold once unpacked.
pub const MAX_MEGABYTES: usize = 8;
/// More is packed quickly instead, since the page packs its address after every step.
const BEST_PACKED_BYTES: usize = 64 << 10;

/// A bench as someone left it: the document, the options, the stage and the step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub bench: Kind,
    pub request: serde_json::Value,
    #[serde(default)]
    pub view: View,
}

/// Where on its timeline a bench stands, and how its room is shared out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The bench's own name for a stage or tab; empty for its first.
    pub stage: String,
    pub step: u32,
    /// The pane in front, counted from 1, or 0 for the document; by default the stage's main one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pane: Option<u32>,
    /// That pane fills the bench.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub filled: bool,
    /// The document is folded away.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub folded: bool,
    /// The request of a run that stands beside this one, for comparison.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pinned: Option<std::sync::Arc<serde_json::Value>>,
}

impl View {
    /// The same room at another step. Another stage has other panes, so its main one comes first.
    pub fn at(&self, stage: &str, step: usize) -> Self {
        let pane = self.pane.filter(|&pane| pane == 0 || stage == self.stage);
        Self { stage: stage.into(), step: step as u32, pane, ..self.clone() }
    }
}

/// Captioned bookmarks, across benches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lecture {
    pub slides: Vec<Slide>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    pub caption: String,
    pub scene: Scene,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, strum::VariantNames)]
pub enum LinkError {
    NotALink,
    NotAHandIn { is_exercise: bool },
    NotAnExercise,
    Truncated,
    Newer { version: u32 },
    TooLarge { megabytes: usize },
    Malformed { detail: String },
}

impl Fact for LinkError {
    const TOPIC: &'static str = "link-error";
}

impl Scene {
    pub fn of<A: Analysis>(request: &A::Request) -> Self {
        let request = serde_json::to_value(request).expect("requests are plain data");
        Self { bench: A::KIND, request, view: View::default() }
    }

    /// Drops the options that belong to one C bench alone.
    pub fn keep_only_the_program(&mut self) {
        if let Ok(program) = self.program() {
            self.request = serde_json::to_value(program).expect("requests are plain data");
        }
    }

    /// The program in the request of any C bench.
    pub fn program(&self) -> Result<c::Program, LinkError> {
        Ok(c::Program::deserialize(&self.request)?)
    }

    pub fn request<A: Analysis>(&self) -> Result<A::Request, LinkError> {
        Ok(A::Request::deserialize(&self.request)?)
    }
}

/// The URL fragment, without its `#`, that holds `content`.
pub fn pack(content: &impl Serialize) -> String {
    let json = serde_json::to_vec(content).expect("links hold plain data");
    let level = if json.len() <= BEST_PACKED_BYTES { 9 } else { 1 };
    let packed = deflate::compress_to_vec_zlib(&json, level);
    format!("v{FORMAT_VERSION}.{}", URL_SAFE_NO_PAD.encode(packed))
}

/// Reads a fragment, or a whole address, even if a mail program has wrapped it.
pub fn unpack<T: DeserializeOwned>(link: &str) -> Result<T, LinkError> {
    let body = version(link.rsplit('#').next().unwrap_or(link).trim())?;
    // The stream knows its own end, so words that follow it do no harm.
    let mut digits: String = body
        .replace("%20", "")
        .replace("%0A", "")
        .chars()
        .filter(|digit| !digit.is_whitespace())
        .take_while(|&digit| digit.is_ascii_alphanumeric() || digit == '-' || digit == '_')
        .collect();
    digits.extend(std::iter::repeat_n('A', digits.len().wrapping_neg() % 4));
    let packed = URL_SAFE_NO_PAD.decode(digits).map_err(|_| LinkError::Truncated)?;
    let json = inflate::decompress_to_vec_zlib_with_limit(&packed, MAX_MEGABYTES << 20).map_err(
        |error| match error.status {
            inflate::TINFLStatus::HasMoreOutput if error.output.len() >= MAX_MEGABYTES << 20 => {
                LinkError::TooLarge { megabytes: MAX_MEGABYTES }
            }
            _ => LinkError::Truncated,
        },
    )?;
    Ok(serde_json::from_slice(&json)?)
}

/// Each stretch of a text that starts with the fragment of a link.
pub fn find_all(text: &str) -> impl Iterator<Item = &str> {
    text.split('#').filter(|stretch| !matches!(version(stretch), Err(LinkError::NotALink)))
}

/// What follows the version, if that is ours.
fn version(fragment: &str) -> Result<&str, LinkError> {
    let (version, body) = fragment.split_once('.').ok_or(LinkError::NotALink)?;
    match version.strip_prefix('v').and_then(|digits| digits.parse().ok()) {
        Some(FORMAT_VERSION) => Ok(body),
        Some(version) if version > FORMAT_VERSION => Err(LinkError::Newer { version }),
        _ => Err(LinkError::NotALink),
    }
}

impl From<serde_json::Error> for LinkError {
    fn from(error: serde_json::Error) -> Self {
        Self::Malformed { detail: error.to_string() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scene() -> Scene {
        Scene {
            bench: Kind::Loops,
            request: serde_json::json!({ "source": "while (1) ; // 死循环" }),
            view: View::default().at("paths", 7),
        }
    }

    #[test]
    fn a_link_survives_being_wrapped_and_quoted() {
        let link = pack(&scene());
        let (head, tail) = link.split_at(30);
        for mailed in [link.clone(), format!("https://example.org/a/#{head}\r\n {tail} thanks).")] {
            assert_eq!(unpack(&mailed), Ok(scene()));
        }
    }

    /// Exercises are known by a hash of this JSON, so it may not even gain a field.
    #[test]
    fn a_stored_c_request_is_written_back_as_it_was() {
        let mut request = serde_json::json!({
            "source": "int f();", "data_model": "toy8", "entry": "f",
            "headers": [{ "name": "a.h", "text": "int a;" }],
            "ints": "ideal", "assumptions": { "reads_succeed": true, "moderate_values": true },
            "focus": 1, "max_times": 3, "order": crate::loops::Order::BreadthFirst,
        });
        for encoding in [None, Some("GBK")] {
            if let Some(name) = encoding {
                request["encoding"] = name.into();
            }
            let stored = Scene { request: request.clone(), ..scene() };
            let read = stored.request::<crate::loops::Loops>().unwrap();
            assert_eq!(read.program, stored.program().unwrap());
            assert_eq!(Scene::of::<crate::loops::Loops>(&read).request, request);
        }
    }

    #[test]
    fn every_truncation_is_named_as_one() {
        let link = pack(&scene());
        // Lost digits that stood for zero bits are supplied again.
        for length in 3..link.trim_end_matches('A').len() {
            assert_eq!(unpack::<Scene>(&link[..length]), Err(LinkError::Truncated), "{length}");
        }
    }

    #[test]
    fn newer_and_oversized_links_are_refused_by_name() {
        assert_eq!(unpack::<Scene>("#v2.AAAA"), Err(LinkError::Newer { version: 2 }));
        let huge = pack(&" ".repeat(MAX_MEGABYTES << 20));
        assert_eq!(unpack::<String>(&huge), Err(LinkError::TooLarge { megabytes: MAX_MEGABYTES }));
    }
}
