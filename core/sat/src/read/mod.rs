//! From the user's text to clauses. The text itself shows which of three notations it is in.

mod dimacs;
mod formulas;
mod literals;
mod puzzle;
mod statements;

pub use literals::literals;

use stepcheck_fixpoint::formula::{Dialect, parse, visible};
use stepcheck_protocol::fixpoint::{Formula, Operator};
use stepcheck_protocol::sat::{Problem, Refusal};
use stepcheck_protocol::{Diagnostic, Span};

type Read<T> = Result<T, Diagnostic<Refusal>>;

pub fn read(text: &str) -> Read<Problem> {
    if dimacs::has_header(text) {
        return dimacs::read(text);
    }
    let plain = without_comments(text, |rest| rest.starts_with("//") || rest.starts_with('#'));
    match puzzle::read(&plain) {
        Some(puzzle) => puzzle,
        None if dimacs::starts_with_numbers(text) => dimacs::read(text),
        None => formulas::read(&plain),
    }
}

/// Whether a formula could use it for a variable.
fn is_name(word: &str) -> bool {
    let is_atom = |formula: Formula| matches!(formula[formula.root()].operator, Operator::Atom(_));
    word.chars().all(is_name_letter) && parse(word, Dialect::Boolean).is_ok_and(is_atom)
}

/// Blanks each line from the first word that `starts_comment`. Every other byte keeps its place.
fn without_comments(text: &str, starts_comment: impl Fn(&str) -> bool) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let body = line.trim_end_matches(['\n', '\r']);
        let is_start =
            |&at: &usize| !body[..at].ends_with(is_name_letter) && starts_comment(&body[at..]);
        let end = body.char_indices().map(|(at, _)| at).find(is_start).unwrap_or(body.len());
        plain.extend([&body[..end], &" ".repeat(body.len() - end), &line[body.len()..]]);
    }
    plain
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_.$@#".contains(letter)
}

/// Where `part`, which is a slice of `text`, stands in it.
fn span_of(part: &str, text: &str) -> Span {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    Span::new(start, start + part.len())
}

/// The start of a word, to quote in a refusal.
fn quoted(word: &str) -> String {
    word.chars().take(40).map(visible).collect()
}
