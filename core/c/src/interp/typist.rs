//! Whoever makes up input for a run, and what they are asked.

use crate::ir::Conversion;
use stepcheck_protocol::Span;

/// A read that is about to find nothing left.
pub struct Prompt<'a> {
    pub conversion: &'a Conversion,
    /// The user's call, and how many items it has read already.
    pub place: (Span, usize),
    /// Whether the program can tell if the read fails.
    pub is_checked: bool,
    /// Whether the answer must have a line to itself.
    pub is_line: bool,
}

pub trait Typist {
    /// Adds to the `text` that is read. False if the input ends here instead.
    fn answer(&mut self, prompt: &Prompt, text: &mut Vec<u8>) -> bool;
}
