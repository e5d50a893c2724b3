//! Standard input as if typed at a terminal, for the Run view.
//!
//! A line appears among the output when the program first looks at it, which is when a user would
//! have typed it. If the program looks past the last line, it has to wait.

use std::ops::Range;

#[derive(Clone, Default)]
pub struct Console {
    /// More may be typed, so the end of the text is not the end of input.
    is_open: bool,
    /// How much of the input has been echoed; one more than all once its end has.
    echoed: usize,
    /// The parts of the output that are echoes.
    pub echoes: Vec<Range<usize>>,
    pub is_waiting: bool,
}

impl Console {
    pub fn new(is_open: bool) -> Self {
        Self { is_open, ..Self::default() }
    }

    /// Called when the program looks at the byte of `input` at `position`.
    pub fn look(&mut self, input: &[u8], position: usize, output: &mut Vec<u8>) {
        if position < self.echoed {
            return;
        }
        let line = input[position.min(input.len())..].split_inclusive(|&byte| byte == b'\n').next();
        self.is_waiting = line.is_none() && self.is_open;
        self.echoed += line.map_or(1, <[u8]>::len);
        if !self.is_waiting && output.len() < crate::limits::KEPT_OUTPUT_BYTES {
            let start = self
                .echoes
                .pop_if(|last| last.end == output.len())
                .map_or(output.len(), |last| last.start);
            output.extend(line.unwrap_or(b"^D\n"));
            self.echoes.push(start..output.len());
        }
    }
}
