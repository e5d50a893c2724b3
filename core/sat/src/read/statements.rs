//! Cuts a text into statements, at the commas and line ends that stand outside all brackets.

use super::{Read, is_name_letter, span_of};
use stepcheck_protocol::Diagnostic;
use stepcheck_protocol::sat::Refusal;

pub const OPENERS: [char; 5] = ['(', '[', '{', '（', '｛'];
const CLOSERS: [char; 5] = [')', ']', '}', '）', '｝'];
pub const COMMAS: [char; 3] = [',', '，', '、'];

/// A line that ends in a connective goes on, and so does one before a line that starts with one.
const CONNECTIVE_SIGNS: &str = "&|^∧∨⊕→⟶⇒↔⇔*+·<>=/\\";
const CONNECTIVE_WORDS: [&str; 6] = ["and", "or", "xor", "AND", "OR", "XOR"];

/// `part` is a slice of `text`. No statement is empty, or has blanks around it.
pub fn split<'a>(part: &'a str, text: &str) -> Read<Vec<&'a str>> {
    let (mut statements, mut open, mut start) = (Vec::new(), Vec::new(), 0);
    let mut follows_text = false;
    for (at, letter) in part.char_indices() {
        let is_line_end = matches!(letter, '\n' | '\r');
        let is_cut = if OPENERS.contains(&letter) {
            open.push(&part[at..at + letter.len_utf8()]);
            false
        } else if CLOSERS.contains(&letter) {
            open.pop();
            false
        } else {
            open.is_empty()
                && (COMMAS.contains(&letter)
                    || matches!(letter, ';' | '；')
                    || is_line_end && follows_text && !goes_on(&part[start..at], &part[at..]))
        };
        follows_text = !is_line_end && (follows_text || !letter.is_whitespace());
        if is_cut {
            statements.push(part[start..at].trim());
            start = at + letter.len_utf8();
        }
    }
    if let Some(&bracket) = open.last() {
        let refusal = Refusal::Unclosed { bracket: bracket.into() };
        return Err(Diagnostic::at(span_of(bracket, text), refusal));
    }
    statements.push(part[start..].trim());
    statements.retain(|statement| !statement.is_empty());
    Ok(statements)
}

fn goes_on(before: &str, after: &str) -> bool {
    let (before, after) = (before.trim_end(), after.trim_start());
    let is_sign = |letter| CONNECTIVE_SIGNS.contains(letter);
    let is_word = |word: Option<&str>| word.is_some_and(|word| CONNECTIVE_WORDS.contains(&word));
    let is_gap = |letter| !is_name_letter(letter);
    before.ends_with(is_sign)
        || after.trim_start_matches('-').starts_with(is_sign)
        || is_word(before.rsplit(is_gap).next())
        || is_word(after.split(is_gap).next())
}

/// A statement that is nothing but bracketed groups, side by side or joined by "and".
pub struct Groups<'a> {
    /// Each with its brackets.
    pub groups: Vec<&'a str>,
    /// Whether two of them have no "and" between them.
    pub is_juxtaposed: bool,
}

pub fn groups(statement: &str) -> Option<Groups<'_>> {
    let (mut found, mut rest) = (Groups { groups: Vec::new(), is_juxtaposed: false }, statement);
    loop {
        let mut depth = 0;
        let (at, closer) =
            rest.starts_with(OPENERS).then_some(rest)?.char_indices().find(|(_, letter)| {
                depth += i32::from(OPENERS.contains(letter)) - i32::from(CLOSERS.contains(letter));
                depth == 0
            })?;
        let (group, after) = rest.split_at(at + closer.len_utf8());
        found.groups.push(group);
        if after.is_empty() {
            return Some(found);
        }
        rest = after.trim_start().trim_start_matches(['∧', '&']).trim_start();
        found.is_juxtaposed |= rest.len() == after.trim_start().len();
    }
}

/// A group without its brackets.
pub fn inside(group: &str) -> &str {
    let mut letters = group.chars();
    letters.next();
    letters.next_back();
    letters.as_str()
}
