//! The messages between the page and a worker. Requests are JSON, as in a link; the other
//! payloads are postcard, like the messages.

use crate::{Decoded, Kind, Reading};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Drops the run in hand and starts this one.
    Start {
        kind: Kind,
        request: Vec<u8>,
        seconds: u32,
    },
    /// Rebuilds, without events, the state of a run whose worker was terminated after `slices`.
    Replay {
        kind: Kind,
        request: Vec<u8>,
        slices: u32,
    },
    /// Ends the run as if its time were up.
    Stop,
    Query(Vec<u8>),
    /// Turns a file's bytes into text.
    Decode(Vec<u8>, Reading),
    /// Marks an attempt, which is JSON. A teacher's exercise is judged along with it.
    Mark {
        attempt: String,
        is_teacher: bool,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// A run of events, and how many slices the engine has finished.
    Events {
        events: Vec<u8>,
        slices: u32,
    },
    Report(Vec<u8>),
    Refused(Vec<u8>),
    Answer(Vec<u8>),
    Text(Option<Decoded>),
    Mark(crate::course::Mark),
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    append(value, Vec::new())
}

pub fn append(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("protocol types suit postcard")
}

/// Page and worker come from one build, so bytes that do not decode are a bug.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("protocol types suit postcard")
}

pub fn encode_request(request: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(request).expect("requests are plain data")
}

pub fn decode_request<T: DeserializeOwned>(bytes: &[u8]) -> T {
    serde_json::from_slice(bytes).expect("the page has encoded it")
}

/// Reads back what [`append`] wrote.
pub fn decode_all<T: DeserializeOwned>(mut bytes: &[u8]) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        (!bytes.is_empty()).then(|| {
            let (value, rest) =
                postcard::take_from_bytes(bytes).expect("protocol types suit postcard");
            bytes = rest;
            value
        })
    })
}
