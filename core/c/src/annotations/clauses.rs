//! Finds the annotations among comments, and splits them into clauses.

use crate::preprocess::{Token, TokenKind, lex};
use crate::{Result, refuse};
use stepcheck_protocol::Span;
use stepcheck_protocol::c::Error;

/// Stands for `..`, which C would read as part of a number. It takes as many bytes.
pub const RANGE: &str = "¦";

const UNCHECKED: &str = "assigns variant decreases terminates allocates frees";
/// Leaving out one of these could change what the others mean.
const REFUSED: &str =
    "ghost predicate logic lemma axiomatic behavior assumes admit check invariant";

#[derive(Clone, Copy, PartialEq)]
pub enum Keyword {
    Invariant,
    Assert,
    Requires,
    Ensures,
    Unchecked,
}

pub struct Clause {
    pub keyword: Keyword,
    /// The keyword as it was written.
    pub word: String,
    pub span: Span,
    pub formula: Vec<Token>,
}

fn is_among(words: &str, token: &Token) -> bool {
    words.split(' ').any(|word| token.is(word))
}

fn starts_clause(token: &Token) -> bool {
    ["loop assert requires ensures", UNCHECKED, REFUSED].iter().any(|words| is_among(words, token))
}

/// The clauses in `gap`, which holds only blanks and comments.
pub fn read(source: &str, gap: Span) -> Result<Vec<Clause>> {
    let (mut rest, mut all) = (gap.text(source), Vec::new());
    while let Some(start) = rest.find('/') {
        let (opening, after) = rest[start..].split_at_checked(2).unwrap_or_default();
        let closing = if opening == "/*" { "*/" } else { "\n" };
        let (comment, later) = after.split_once(closing).unwrap_or((after, ""));
        if let Some(text) = comment.strip_prefix('@') {
            let own = tokens(text, gap.end - after.len() as u32 + 1);
            // Other tools mark comments with `@` too, as in `//@{` and `/*@author me */`.
            let is_statement = text.starts_with(char::is_whitespace) && text.contains(';');
            let first = own.iter().flatten().next();
            if is_statement || first.is_some_and(|first| starts_clause(first) || !all.is_empty()) {
                all.extend(own.or_else(|error| refuse(gap, error.fact))?);
            }
        }
        rest = later;
    }
    split(&all).into_iter().map(clause).collect()
}

/// A formula with the signs of mathematics written as ACSL writes them.
pub fn spelt_out(text: &str) -> String {
    const SIGNS: [(&str, &str); 9] = [
        ("∀", "\\forall "),
        ("∧", "&&"),
        ("∨", "||"),
        ("¬", "!"),
        ("⟹", "==>"),
        ("⇒", "==>"),
        ("≤", "<="),
        ("≥", ">="),
        ("≠", "!="),
    ];
    SIGNS.iter().fold(text.to_owned(), |text, (sign, plain)| text.replace(sign, plain))
}

/// C's tokens, but `\forall`, `==>` and `<==>` are one each. `text` starts at byte `offset`.
pub fn tokens(text: &str, offset: u32) -> Result<Vec<Token>> {
    let mut joined = Vec::<Token>::new();
    // Text from a slide has wide spaces. As many plain ones keep the spans right.
    let text = text.replace("..", RANGE).replace('\u{a0}', "  ").replace('\u{3000}', "   ");
    for mut token in lex(&text)?.into_iter().filter(|token| !token.is("@")) {
        token.span = Span { start: token.span.start + offset, end: token.span.end + offset };
        // Invariants are shown as `∀k: …`, and may be typed back so.
        if token.is(":") && joined.iter().rev().take(3).any(|each| each.is("\\forall")) {
            token.text = ";".into();
        }
        let goes_on = |last: &&mut Token| match &*last.text {
            "\\" => token.kind == TokenKind::Word,
            "<=" => token.is("="),
            "==" | "<==" => token.is(">"),
            _ => false,
        };
        match joined.last_mut().filter(goes_on) {
            Some(last) => {
                last.text = format!("{}{}", last.text, token.text).into();
                last.span = last.span.cover(token.span);
            }
            None => joined.push(token),
        }
    }
    Ok(joined)
}

/// At each `;` that is not a quantifier's, and where a line starts a clause though the `;` is missing.
pub fn split(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut clauses, mut start, mut is_binding) = (Vec::new(), 0, false);
    for (at, token) in tokens.iter().enumerate() {
        if token.is(";") && !std::mem::take(&mut is_binding) {
            clauses.push(&tokens[start..at]);
            start = at + 1;
        } else if token.starts_line && is_among("loop assert requires ensures", token) {
            clauses.push(&tokens[start..at]);
            start = at;
        }
        is_binding |= token.is("\\forall") || token.is("\\exists");
    }
    clauses.push(&tokens[start..]);
    clauses.retain(|clause| !clause.is_empty());
    clauses
}

fn clause(tokens: &[Token]) -> Result<Clause> {
    let span = tokens[0].span.cover(tokens[tokens.len() - 1].span);
    let (head, rest) = tokens.split_at(if tokens[0].is("loop") { tokens.len().min(2) } else { 1 });
    let word = head.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ");
    let keyword = match &*word {
        "loop invariant" => Keyword::Invariant,
        "assert" => Keyword::Assert,
        "requires" => Keyword::Requires,
        "ensures" => Keyword::Ensures,
        _ if is_among(UNCHECKED, &head[head.len() - 1]) => Keyword::Unchecked,
        _ => return refuse(span, Error::NotModelled { name: word }),
    };
    let mut formula = match rest {
        [label, colon, formula @ ..] if label.kind == TokenKind::Word && colon.is(":") => formula,
        _ => rest,
    }
    .to_vec();
    formula.iter_mut().for_each(|token| token.starts_line = false);
    Ok(Clause { keyword, word, span, formula })
}
