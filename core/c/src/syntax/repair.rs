//! Turns a failed parse into one plain error.
//!
//! The first piece that no C program could have there is found from the parser's log. If putting
//! one token before it gets the parser further, that token is what is missing.

use super::piece::Piece;
use crate::preprocess::Token;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use stepcheck_protocol::{Diagnostic, Fix, Span, c::Error};
use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

/// Gives up soon after the first error, since recovering from many is slow.
pub fn parse_strictly(parser: &mut Parser, text: &str) -> Option<Tree> {
    let mut stop_at_error = |state: &ParseState| {
        if state.has_error() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    parser.reset();
    let tree = parser.parse_with_options(
        &mut |at, _| text.as_bytes().get(at..).unwrap_or_default(),
        None,
        Some(ParseOptions::new().progress_callback(&mut stop_at_error)),
    );
    tree.filter(|tree| !tree.root_node().has_error())
}

/// The index of the first piece that cannot be parsed; past the end if all can.
fn first_error(parser: &mut Parser, spellings: &[&str]) -> usize {
    // The furthest piece reached, and whether recovery has begun.
    let progress = Arc::new(Mutex::new((0, false)));
    let shared = progress.clone();
    parser.set_logger(Some(Box::new(move |_, message| {
        let Ok(mut progress) = shared.lock() else { return };
        progress.1 |= message.starts_with("resume version");
        if !progress.1 && message.starts_with("process version") {
            let row = message.split_once("row:").and_then(|(_, rest)| rest.split_once(','));
            if let Some((Ok(row), column)) = row.map(|(row, rest)| (row.parse::<usize>(), rest)) {
                progress.0 = progress.0.max(row + usize::from(!column.ends_with(":0")));
            }
        }
    })));
    let is_whole = parse_strictly(parser, &spellings.join("\n")).is_some();
    parser.set_logger(None);
    if is_whole { usize::MAX } else { progress.lock().map_or(0, |progress| progress.0) }
}

pub fn diagnose(parser: &mut Parser, pieces: &[Piece], spellings: Vec<&str>) -> Diagnostic<Error> {
    // Logging is slow, so leave out the whole items that come before the error.
    let items = item_starts(&spellings);
    let good = items
        .partition_point(|&end| parse_strictly(parser, &spellings[..end].join("\n")).is_some());
    let start = good.checked_sub(1).map_or(0, |last| items[last]);
    let (pieces, spellings) = (&pieces[start..], &spellings[start..]);
    let at = first_error(parser, spellings).min(pieces.len());
    // A stray `else` passes for a name, so the parser only fails a little later.
    if let Some(stray) =
        (at.saturating_sub(8)..pieces.len().min(at + 1)).rfind(|&index| spellings[index] == "else")
        && first_error(parser, &[&spellings[..=stray], &["{"]].concat()) <= stray + 1
    {
        return Diagnostic::at(pieces[stray].tokens[0].span, Error::ElseWithoutIf);
    }
    let span_of = |piece: &Piece| piece.tokens[piece.tokens.len() - 1].span;
    let Some(found) = pieces.get(at).map(|piece| &piece.tokens[0]) else {
        let mut open = Vec::new();
        for piece in pieces {
            match piece.spelling {
                "(" | "[" | "{" => open.push(piece),
                ")" | "]" | "}" => drop(open.pop()),
                _ => {}
            }
        }
        return match open.last() {
            Some(piece) => {
                Diagnostic::at(span_of(piece), Error::Unclosed { bracket: piece.spelling.into() })
            }
            None => Diagnostic {
                span: pieces.last().map(span_of),
                fact: Error::EndsEarly,
                fixes: Vec::new(),
            },
        };
    };
    let window = &spellings[..spellings.len().min(at + 12)];
    let mut reach =
        |token: &str| first_error(parser, &[&window[..at], &[token], &window[at..]].concat());
    // Between two statements a comma would parse too, but is never what was meant.
    let mut statement = spellings[..at].rsplit(|piece| matches!(*piece, ";" | "{" | "}"));
    let candidates = match statement.next() {
        _ if found.starts_line => [";", ")", "]", ",", "("],
        Some(["int", ..]) => [")", "]", ",", ";", "("],
        _ => [")", "]", ";", ",", "("],
    };
    let best =
        candidates.into_iter().rev().map(|token| (reach(token), token)).max_by_key(|best| best.0);
    match (best, at.checked_sub(1)) {
        (Some((reach, token)), Some(before)) if reach > (at + 3).min(window.len()) => {
            missing(token, span_of(&pieces[before]), found)
        }
        _ => Diagnostic::at(found.span, Error::Unexpected { found: found.text.to_string() }),
    }
}

/// That `token` is missing between `before` and `found`.
pub fn missing(token: &str, before: Span, found: &Token) -> Diagnostic<Error> {
    let fix = Fix { span: Span { start: before.end, ..before }, replacement: token.into() };
    let fixes = if before.end <= found.span.start { vec![fix] } else { Vec::new() };
    let fact = Error::Expected { token: token.into(), found: found.text.to_string() };
    Diagnostic { span: Some(before), fact, fixes }
}

/// Some of the places outside all brackets where a declaration starts.
fn item_starts(spellings: &[&str]) -> Vec<usize> {
    let mut depth = 0;
    let starts = spellings.windows(2).enumerate().filter_map(|(index, pair)| {
        depth += i32::from(matches!(pair[0], "(" | "[" | "{"));
        depth -= i32::from(matches!(pair[0], ")" | "]" | "}"));
        (depth == 0 && matches!(pair, [";" | "}", "int"])).then_some(index + 1)
    });
    starts.collect()
}
