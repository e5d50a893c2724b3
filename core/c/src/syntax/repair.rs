//! Turns a failed parse into one plain error.
//!
//! The first piece that no C program could have there is found from the parser's log. If putting
//! one token before it gets the parser further, that token is what is missing.

use super::skeleton::Piece;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use stepcheck_protocol::{Diagnostic, Fix, Span, c::Error};
use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

/// Gives up soon after the first error, since recovering from many is slow.
pub fn parse_strictly(parser: &mut Parser, spellings: &[&str]) -> Option<Tree> {
    let text = spellings.join("\n");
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
    let is_whole = parse_strictly(parser, spellings).is_some();
    parser.set_logger(None);
    if is_whole { usize::MAX } else { progress.lock().map_or(0, |progress| progress.0) }
}

pub fn diagnose(parser: &mut Parser, pieces: &[Piece], spellings: Vec<&str>) -> Diagnostic<Error> {
    // Logging is slow, so leave out the whole items that come before the error.
    let items = item_starts(&spellings);
    let good = items.partition_point(|&end| parse_strictly(parser, &spellings[..end]).is_some());
    let start = good.checked_sub(1).map_or(0, |last| items[last]);
    let (pieces, spellings) = (&pieces[start..], &spellings[start..]);
    let at = first_error(parser, spellings).min(pieces.len());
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
    let candidates =
        if found.starts_line { [";", ")", "]", ",", "("] } else { [")", "]", ",", ";", "("] };
    let best =
        candidates.into_iter().rev().map(|token| (reach(token), token)).max_by_key(|best| best.0);
    let (found_span, found) = (found.span, found.text.to_string());
    match (best, at.checked_sub(1)) {
        _ if found == "else"
            && spellings[..at].last().is_some_and(|last| matches!(*last, ";" | "}")) =>
        {
            Diagnostic::at(found_span, Error::ElseWithoutIf)
        }
        (Some((reach, token)), Some(before)) if reach > (at + 3).min(window.len()) => {
            let span = span_of(&pieces[before]);
            let fix = Fix { span: Span { start: span.end, ..span }, replacement: token.into() };
            let fixes = if span.end <= found_span.start { vec![fix] } else { Vec::new() };
            Diagnostic {
                span: Some(span),
                fact: Error::Expected { token: token.into(), found },
                fixes,
            }
        }
        _ => Diagnostic::at(found_span, Error::Unexpected { found }),
    }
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
