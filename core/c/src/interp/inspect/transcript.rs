//! The program's input and output at one step, as text.

use super::*;
use stepcheck_protocol::run::{Piece, Writer};

/// How much of the end of the output is sent with a step, unless all of it is asked for.
const USUAL_OUTPUT: usize = 20_000;
/// How many bytes of the input are shown on each side of the next one.
const INPUT_CONTEXT: usize = 1000;

impl Inspector<'_> {
    /// The input around the next byte to be read, split there.
    pub(super) fn input(&self) -> [String; 2] {
        let input = &self.now.settings.witness.stdin;
        let read = input.len().saturating_sub(self.now.input_left());
        let start = character_start(input, read.saturating_sub(INPUT_CONTEXT));
        let end = input.len().min(read + INPUT_CONTEXT);
        let [read, unread] = self.program.encoding.decode_split(&input[start..end], read - start);
        let more = |is_cut| if is_cut { "…" } else { "" };
        [format!("{}{read}", more(start > 0)), unread + more(end < input.len())]
    }

    /// The end of what a terminal would show, and how many bytes come before that.
    pub(super) fn transcript(&self, is_whole: bool) -> (Vec<Piece>, usize) {
        let (output, old) = (self.now.output(), self.before.output().len());
        let wanted = if is_whole { 0 } else { output.len().saturating_sub(USUAL_OUTPUT) };
        let start = character_start(output, wanted);
        let echoes = self.now.streams.console.iter().flat_map(|console| &console.echoes);
        let ends =
            echoes.flat_map(|echo| [(echo.start, Writer::Program), (echo.end, Writer::Keyboard)]);
        let (mut pieces, mut from) = (Vec::new(), start);
        for (end, writer) in
            ends.chain([(output.len(), Writer::Program)]).filter(|end| end.0 > start)
        {
            let parts =
                self.program.encoding.decode_split(&output[from..end], old.clamp(from, end) - from);
            let parts = parts.into_iter().zip([false, true]).filter(|(text, _)| !text.is_empty());
            pieces.extend(parts.map(|(text, is_new)| Piece { text, writer, is_new }));
            from = end;
        }
        (pieces, start)
    }
}

/// A place at or shortly before `at` where a character starts.
fn character_start(bytes: &[u8], at: usize) -> usize {
    // In no encoding does a character go on after a byte below this, so one starts there.
    let ends_character = |byte: &u8| *byte < b'0';
    let earliest = at.saturating_sub(INPUT_CONTEXT);
    bytes[earliest..at].iter().rposition(ends_character).map_or(earliest, |end| earliest + end + 1)
}
