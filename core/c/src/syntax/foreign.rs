//! Finds the real cause of an error in text that is not quite C: characters from a slide or an
//! input method, C++, or a misspelt keyword.

use super::slips::{Compile, is_worth_offering, misspelt_keyword};
use crate::preprocess::{Token, TokenKind, lex};
use stepcheck_protocol::{Diagnostic, Fix, c::Error};

/// A better account of `error`, if the text shows one.
pub fn explain(source: &str, error: Diagnostic<Error>, compile: Compile) -> Diagnostic<Error> {
    if source.matches('\0').nth(8).is_some() {
        return Diagnostic::general(Error::NotText);
    }
    let Ok(tokens) = lex(source) else { return Diagnostic { fixes: Vec::new(), ..error } };
    let start = error.span.map_or(0, |span| span.start);
    let at = tokens.partition_point(|token| token.span.start < start);
    let may_be_a_keyword = matches!(
        error.fact,
        Error::UnknownType { .. }
            | Error::UnknownName { .. }
            | Error::Expected { .. }
            | Error::Unexpected { .. }
            | Error::ElseWithoutIf
    );
    let better = lookalikes(&tokens)
        .or_else(|| cpp(&tokens, at))
        .or_else(|| stray(tokens.get(at)?))
        .or_else(|| bare_tag(&tokens, &error));
    if better.is_none()
        && may_be_a_keyword
        && let Some(slip) = misspelt_keyword(source, &tokens, at, compile)
    {
        return slip;
    }
    let mut error = better.unwrap_or(error);
    if !is_worth_offering(source, &tokens, &error, compile) {
        error.fixes.clear();
    }
    error
}

fn plain(letter: char) -> Option<String> {
    let plain = match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(letter) - 0xfee0)?,
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '。' => '.',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '《' | '〈' => '<',
        '》' | '〉' => '>',
        '–' | '—' | '−' => '-',
        '×' => '*',
        '÷' => '/',
        '≤' => return Some("<=".into()),
        '≥' => return Some(">=".into()),
        '≠' => return Some("!=".into()),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return Some(String::new()),
        _ if letter.is_whitespace() => ' ',
        _ => return None,
    };
    Some(plain.into())
}

/// One error for all the look-alike characters outside strings and comments.
fn lookalikes(tokens: &[Token]) -> Option<Diagnostic<Error>> {
    let mut fixes = Vec::new();
    let mut first = None;
    for token in tokens.iter().filter(|token| token.kind == TokenKind::Stray) {
        let mut letters = token.text.char_indices();
        for (at, letter) in [letters.next(), letters.next_back()].into_iter().flatten() {
            if let Some(replacement) = plain(letter).filter(|_| !letter.is_ascii()) {
                let start = token.span.start as usize + at;
                fixes.push(Fix { span: (start..start + letter.len_utf8()).into(), replacement });
                first.get_or_insert(letter);
            }
        }
    }
    let (first, count) = (first?, fixes.len());
    let fact = match fixes[0].replacement.trim() {
        "" => Error::OddSpace { code: format!("U+{:04X}", u32::from(first)), count },
        plain => Error::Lookalike { found: first.into(), plain: plain.into(), count },
    };
    Some(Diagnostic { span: Some(fixes[0].span), fact, fixes })
}

fn stray(token: &Token) -> Option<Diagnostic<Error>> {
    let fact = match token.text.chars().find(|letter| matches!(letter, '"' | '\'')) {
        _ if token.kind != TokenKind::Stray => return None,
        Some(quote) => Error::UnclosedQuote { quote: quote.into() },
        None => Error::StrayCharacter { found: token.text.escape_debug().to_string() },
    };
    Some(Diagnostic::at(token.span, fact))
}

/// Looks for a sure sign anywhere, and for a likely one beside the error.
fn cpp(tokens: &[Token], error_at: usize) -> Option<Diagnostic<Error>> {
    tokens.windows(2).enumerate().find_map(|(index, pair)| {
        let is_near = index.abs_diff(error_at) <= 1;
        let is_word = |token: &Token| token.kind == TokenKind::Word;
        let sign = match (&*pair[0].text, &*pair[1].text) {
            ("using", "namespace") => "using namespace",
            (word @ "cout", "<<") | (word @ "cin", ">>") | (word @ "template", "<") => word,
            ("std", ":") => "std::",
            (word @ ("class" | "new" | "delete" | "namespace" | "string"), _)
                if is_near && is_word(&pair[1]) =>
            {
                word
            }
            (word @ ("public" | "private"), ":") | (word @ "vector", "<") if is_near => word,
            (_, "&") if index + 1 == error_at && is_word(&pair[0]) => "&",
            _ => return None,
        };
        let fact = if sign == "&" { Error::CppReference } else { Error::Cpp { sign: sign.into() } };
        Some(Diagnostic::at(pair[0].span.cover(pair[1].span), fact))
    })
}

/// `Node *next;` for `struct Node *next;`, as C++ allows.
fn bare_tag(tokens: &[Token], error: &Diagnostic<Error>) -> Option<Diagnostic<Error>> {
    let (Error::UnknownType { name } | Error::UnknownName { name }) = &error.fact else {
        return None;
    };
    let is_tagging = |token: &Token| matches!(&*token.text, "struct" | "union" | "enum");
    let tagged = tokens.windows(2).find(|pair| is_tagging(&pair[0]) && pair[1].is(name))?;
    let keyword = tagged[0].text.to_string();
    let bare = tokens.windows(2).filter(|pair| !is_tagging(&pair[0]) && pair[1].is(name));
    let fixes =
        bare.map(|pair| Fix { span: pair[1].span, replacement: format!("{keyword} {name}") });
    let fixes = fixes.collect();
    Some(Diagnostic {
        span: error.span,
        fact: Error::BareTag { keyword, name: name.clone() },
        fixes,
    })
}
