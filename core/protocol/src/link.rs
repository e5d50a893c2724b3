//! Permalinks: `v1.` followed by JSON, compressed with zlib and written in URL-safe base64.
//!
//! zlib's checksum is what tells a link that was cut short or retyped from a whole one.

use crate::{Analysis, Fact, Kind};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub const FORMAT_VERSION: u32 = 1;
/// The most that a link may hold once unpacked.
pub const MAX_MEGABYTES: usize = 8;

/// A bench as someone left it: the document, the options, the stage and the step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub bench: Kind,
    pub request: serde_json::Value,
    #[serde(default)]
    pub view: View,
}

/// Where on its timeline a bench stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The bench's own name for a stage or tab; empty for its first.
    pub stage: String,
    pub step: u32,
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

    pub fn request<A: Analysis>(&self) -> Result<A::Request, LinkError> {
        Ok(A::Request::deserialize(&self.request)?)
    }
}

/// The URL fragment, without its `#`, that holds `content`.
pub fn pack(content: &impl Serialize) -> String {
    let json = serde_json::to_vec(content).expect("links hold plain data");
    let packed = deflate::compress_to_vec_zlib(&json, 9);
    format!("v{FORMAT_VERSION}.{}", URL_SAFE_NO_PAD.encode(packed))
}

/// Reads a fragment, or a whole address, even if a mail program has wrapped it.
pub fn unpack<T: DeserializeOwned>(link: &str) -> Result<T, LinkError> {
    let fragment = link.rsplit('#').next().unwrap_or(link).trim();
    let (version, body) = fragment.split_once('.').ok_or(LinkError::NotALink)?;
    match version.strip_prefix('v').and_then(|digits| digits.parse().ok()) {
        Some(FORMAT_VERSION) => {}
        Some(version) if version > FORMAT_VERSION => return Err(LinkError::Newer { version }),
        _ => return Err(LinkError::NotALink),
    }
    let digits: String = body
        .replace("%20", "")
        .replace("%0A", "")
        .chars()
        .filter(|digit| !digit.is_whitespace())
        .take_while(|&digit| digit.is_ascii_alphanumeric() || digit == '-' || digit == '_')
        .collect();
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
            view: View { stage: "paths".into(), step: 7 },
        }
    }

    #[test]
    fn a_link_survives_being_wrapped_and_quoted() {
        let link = pack(&scene());
        let (head, tail) = link.split_at(30);
        for mailed in [link.clone(), format!("https://example.org/a/#{head}\r\n {tail}).")] {
            assert_eq!(unpack(&mailed), Ok(scene()));
        }
    }

    #[test]
    fn every_truncation_is_named_as_one() {
        let link = pack(&scene());
        for length in 3..link.len() {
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
