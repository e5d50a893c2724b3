//! Reading and writing the user's files.

use crate::command::Options;
use std::io::Read;
use std::path::Path;
use stepcheck_protocol::link::{LinkError, MAX_MEGABYTES};
use stepcheck_protocol::{Decoded, Encoding, Fact, FactParts, Reading};
use stepcheck_words::say;

/// Why a command could not get as far as an engine.
#[derive(Debug, serde::Serialize, strum::VariantNames)]
pub enum Failure {
    Unreadable { path: String, cause: String },
    Unwritable { path: String, cause: String },
    TooLarge { path: String, megabytes: usize },
    WrongEncoding { path: String, encoding: Encoding },
    MixedEncodings { path: String, encoding: Encoding, other: Encoding },
    BadOption { option: String, value: String, expected: String },
    OutOfTime,
    Sgf(stepcheck_board::SetupError),
    Link(LinkError),
}

impl Fact for Failure {
    const TOPIC: &'static str = "cli-error";

    fn parts(&self) -> FactParts {
        match self {
            Self::Sgf(error) => error.parts(),
            Self::Link(error) => error.parts(),
            _ => self.own_parts(),
        }
    }
}

/// The text of a file, or of standard input for `-`. Says so if it has guessed at the encoding.
pub fn read_text(file: &Path, reading: &Reading, options: &Options) -> Result<Decoded, Failure> {
    let decoded = read_quietly(file, reading)?;
    if reading.chosen.is_none() && !decoded.encoding.is_utf8() && !options.json {
        let (console, path) = (options.console(), file.display().to_string());
        console.remark(&say!(
            console.words(),
            "cli-read-as",
            path = path,
            encoding = decoded.encoding.to_string()
        ));
    }
    Ok(decoded)
}

pub fn read_quietly(file: &Path, reading: &Reading) -> Result<Decoded, Failure> {
    let path = || file.display().to_string();
    let unreadable =
        |error: std::io::Error| Failure::Unreadable { path: path(), cause: error.to_string() };
    let reader: Box<dyn Read> = if file == "-" {
        Box::new(std::io::stdin())
    } else {
        Box::new(std::fs::File::open(file).map_err(unreadable)?)
    };
    let (mut bytes, limit) = (Vec::new(), MAX_MEGABYTES << 20);
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > limit {
        return Err(Failure::TooLarge { path: path(), megabytes: MAX_MEGABYTES });
    }
    stepcheck_api::decode_text(&bytes, reading).ok_or_else(|| Failure::WrongEncoding {
        path: path(),
        encoding: reading.chosen.unwrap_or_default(),
    })
}

pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    std::fs::write(file, contents).map_err(|error| Failure::Unwritable {
        path: file.display().to_string(),
        cause: error.to_string(),
    })
}
