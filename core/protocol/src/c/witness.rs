//! An oracle for every choice that a run makes.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Names one instruction of a compiled program.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Site(pub u32);

/// Choices are keyed by instruction and by how often it has run, so leaving out one that does not
/// matter disturbs no other. Whatever is left out is zero.
///
/// A number stands for an integer's value, a float's bits, or a pointer into no object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Witness {
    pub stdin: Vec<u8>,
    /// What a file holds that the run finds already there.
    pub file: Vec<u8>,
    /// For an instruction that gives a variable an arbitrary value.
    pub values: BTreeMap<Site, Choices<i128>>,
    /// For an instruction that makes an object: what is in it to start with.
    pub contents: BTreeMap<Site, Choices<Vec<Cell>>>,
}

/// What one instruction chooses each time that it runs: `first` in order, then `repeat` for ever.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices<T> {
    pub first: Vec<T>,
    pub repeat: Vec<T>,
}

/// `size` bytes at a byte offset. An ideal integer keeps a value that is too big for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub offset: u64,
    pub size: u8,
    pub value: i128,
}

impl<T> Choices<T> {
    /// The choice at `cursor`, which starts at 0 and is moved on. It stays bounded, so that a
    /// state can repeat.
    pub fn take(&self, cursor: &mut usize) -> Option<&T> {
        let choice =
            self.first.get(*cursor).or_else(|| self.repeat.get(*cursor - self.first.len()))?;
        *cursor += 1;
        if *cursor == self.first.len() + self.repeat.len() {
            *cursor = self.first.len();
        }
        Some(choice)
    }
}
