//! A puzzle is a keyword and its sizes, and then its edges or its cells.
//!
//! ```text
//! pigeons 4 3        queens 6        colours 3        sudoku
//!                                    a-b b-c          1 . . 4 …
//! ```

use super::{Read, quoted, span_of};
use crate::{limits, puzzles};
use stepcheck_protocol::sat::{Problem, Puzzle, Refusal};
use stepcheck_protocol::{Diagnostic, Span};

const DASHES: [char; 3] = ['-', '–', '—'];

/// `None` if the text is no puzzle. `queens ∧ kings` is a formula.
pub fn read(text: &str) -> Option<Read<Problem>> {
    let start = text.trim_start();
    let (keyword, rest) =
        start.split_at(start.find(|letter: char| !letter.is_alphabetic()).unwrap_or(start.len()));
    let next = rest.trim_start();
    let has_sizes = next.len() < rest.len()
        && next.starts_with(|letter: char| letter.is_numeric() || "._".contains(letter));
    let read = match keyword.to_lowercase().as_str() {
        _ if !has_sizes && !next.is_empty() && !next.starts_with("+-") => return None,
        "pigeons" | "pigeonhole" => Reader::pigeons,
        "queens" => Reader::queens,
        "colours" | "colors" => Reader::colouring,
        "sudoku" => Reader::sudoku,
        _ => return None,
    };
    let mut reader = Reader { text, rest, head: span_of(keyword, text), parts: Vec::new() };
    Some(read(&mut reader).map(|puzzle| puzzles::encode(puzzle, reader.head, &reader.parts)))
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    /// The keyword and the sizes.
    head: Span,
    /// Each edge or cell.
    parts: Vec<Span>,
}

impl<'a> Reader<'a> {
    fn pigeons(&mut self) -> Read<Puzzle> {
        const EXAMPLE: &str = "pigeons 4 3";
        let pigeons = self.size(limits::PIGEONS, EXAMPLE)?;
        let holes = self.size(limits::PIGEONS, EXAMPLE)?;
        self.end(EXAMPLE).map(|()| Puzzle::Pigeons { pigeons, holes })
    }

    fn queens(&mut self) -> Read<Puzzle> {
        const EXAMPLE: &str = "queens 6";
        let side = self.size(limits::QUEENS, EXAMPLE)?;
        self.end(EXAMPLE).map(|()| Puzzle::Queens { side })
    }

    /// `a-b-c` is two edges, and a name alone on its line is a node with none.
    fn colouring(&mut self) -> Read<Puzzle> {
        const EXAMPLE: &str = "colours 3 a-b b-c c-a";
        let colours = self.size(limits::COLOURS, EXAMPLE)?;
        let (mut nodes, mut edges) = (Vec::<String>::new(), Vec::new());
        let mut from: Option<(u32, Span)> = None;
        while from.is_some() || !self.skip(",，;；").is_empty() {
            let name = self.word().ok_or_else(|| self.expected(EXAMPLE))?;
            let (span, known) =
                (span_of(name, self.text), nodes.iter().position(|node| node == name));
            let node = known.unwrap_or(nodes.len()) as u32;
            if node >= limits::NODES {
                return Err(Diagnostic::at(span, Refusal::TooManyNodes { limit: limits::NODES }));
            }
            nodes.extend(known.is_none().then(|| name.into()));
            if let Some((other, start)) = from {
                let edge = (other.min(node), other.max(node));
                if !edges.contains(&edge) {
                    edges.push(edge);
                    self.parts.push(start.cover(span));
                }
            }
            let is_alone = self.text[..span.start as usize]
                .trim_end_matches([' ', '\t'])
                .ends_with(['\n', '\r'])
                && self
                    .rest
                    .split(['\n', '\r'])
                    .next()
                    .is_some_and(|after| after.trim().is_empty());
            let after_dash = self.skip("").strip_prefix(DASHES);
            if after_dash.map_or(from.is_none() && !is_alone, |rest| rest.starts_with(DASHES)) {
                return Err(Diagnostic::at(span, Refusal::NotAnEdge));
            }
            (from, self.rest) = (after_dash.map(|_| (node, span)), after_dash.unwrap_or(self.rest));
        }
        if edges.is_empty() {
            return Err(Diagnostic::at(self.head, Refusal::NotAnEdge));
        }
        Ok(Puzzle::Colouring { nodes, edges, colours })
    }

    /// Lines that are drawn between the blocks are skipped.
    fn sudoku(&mut self) -> Read<Puzzle> {
        let is_cell = |letter: char| !letter.is_whitespace() && !"|-+,".contains(letter);
        let cells: Vec<&str> = self.rest.matches(is_cell).collect();
        let side = (cells.len() as u32).isqrt();
        if ![16, 81].contains(&cells.len()) {
            return Err(Diagnostic::at(
                self.head,
                Refusal::SudokuCells { found: cells.len() as u32 },
            ));
        }
        self.parts = cells.iter().map(|cell| span_of(cell, self.text)).collect();
        let given = |(&cell, &span): (&&str, &Span)| {
            let digit = if matches!(cell, "." | "_") { Some(0) } else { cell.parse().ok() };
            let refusal =
                || Diagnostic::at(span, Refusal::SudokuDigit { found: quoted(cell), most: side });
            digit.filter(|&digit| digit <= side).ok_or_else(refusal)
        };
        Ok(Puzzle::Sudoku {
            side,
            givens: cells.iter().zip(&self.parts).map(given).collect::<Read<_>>()?,
        })
    }

    fn size(&mut self, most: u32, example: &str) -> Read<u32> {
        let expected = self.expected(example);
        let word = self
            .word()
            .filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            .ok_or(expected)?;
        let span = span_of(word, self.text);
        self.head = self.head.cover(span);
        let size = word.parse().ok().filter(|size| (1..=most).contains(size));
        size.ok_or(Diagnostic::at(span, Refusal::PuzzleSize { most }))
    }

    fn word(&mut self) -> Option<&'a str> {
        let start = self.skip("");
        self.rest =
            start.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
        Some(&start[..start.len() - self.rest.len()]).filter(|word| !word.is_empty())
    }

    /// Skips blanks and these signs, and returns what is left.
    fn skip(&mut self, signs: &str) -> &'a str {
        self.rest = self
            .rest
            .trim_start_matches(|letter: char| letter.is_whitespace() || signs.contains(letter));
        self.rest
    }

    fn end(&mut self, example: &str) -> Read<()> {
        if self.skip("").is_empty() { Ok(()) } else { Err(self.expected(example)) }
    }

    /// A refusal of whatever comes next.
    fn expected(&self, example: &str) -> Diagnostic<Refusal> {
        let next = self.rest.split_whitespace().next().map(|word| span_of(word, self.text));
        Diagnostic::at(next.unwrap_or(self.head), Refusal::BadPuzzle { example: example.into() })
    }
}
