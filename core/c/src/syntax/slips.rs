//! Decides which one-click fixes to offer: those that are surely what was meant, and that take
//! their error away. A misspelt keyword is found here too, by trying the right one.

use super::skeleton::is_keyword;
use crate::preprocess::{Token, TokenKind};
use std::ops::RangeInclusive;
use stepcheck_protocol::{Diagnostic, Fix, c::Error};

/// The first error of a text.
pub type Compile<'a> = &'a dyn Fn(&str) -> Option<Diagnostic<Error>>;

const KEYWORDS: &str = "int char float double long short unsigned void struct typedef const \
    static return break continue if else while for do switch case goto";
/// How many tokens before an error a misspelt keyword may be, as `If` is before its `)`.
const REACH: usize = 60;
/// Each suspect costs a compilation.
const SUSPECTS: usize = 3;

/// A word at or shortly before the error at token `at`, for which a keyword takes the error away.
/// Its fix has been tried, and needs no more checking.
pub fn misspelt_keyword(
    source: &str,
    tokens: &[Token],
    at: usize,
    compile: Compile,
) -> Option<Diagnostic<Error>> {
    let is_declared = |name: &str| {
        let is_type = |token: &Token| {
            token.is("*")
                || token.kind == TokenKind::Word
                    && !matches!(&*token.text, "else" | "do" | "return")
        };
        tokens.windows(2).any(|pair| pair[1].is(name) && is_type(&pair[0]) && !pair[1].starts_line)
    };
    let near = tokens.get(at.saturating_sub(REACH)..=at)?.iter().rev();
    let words = near.filter(|word| word.kind == TokenKind::Word && !is_keyword(&word.text));
    let suspects = words.filter_map(|word| {
        let known = KEYWORDS.split_whitespace().chain(["else if"]);
        let slip = crate::misspelling(&word.text, word.span, known)?;
        (!is_declared(&word.text)).then_some(slip)
    });
    suspects.take(SUSPECTS).find(|slip| {
        let (Error::Misspelt { meant, .. }, Some(span)) = (&slip.fact, slip.span) else {
            return false;
        };
        let text = Fix::apply_all(&[Fix { span, replacement: meant.clone() }], source);
        let lines = span.line(source)..=tokens[at].span.line(source);
        compile(&text).is_none_or(|next| is_another_error(&next, &text, lines))
    })
}

/// Whether `next`, the first error of a mended text, has nothing to do with the `lines` that were
/// mended. Each pass finds errors of its own, so one that was hidden may come earlier.
fn is_another_error(next: &Diagnostic<Error>, text: &str, lines: RangeInclusive<u32>) -> bool {
    !matches!(next.fact, Error::Unclosed { .. })
        && next.span.is_some_and(|span| !lines.contains(&span.line(text)))
}

pub fn is_worth_offering(
    source: &str,
    tokens: &[Token],
    error: &Diagnostic<Error>,
    compile: Compile,
) -> bool {
    let (fixes, Some(first)) = (&error.fixes, error.fixes.first()) else { return false };
    // These can mean only one thing, whatever else is wrong.
    if matches!(error.fact, Error::Lookalike { .. } | Error::OddSpace { .. }) {
        return true;
    }
    let is_sure = |fix: &Fix| {
        let (before, after) =
            tokens.split_at(tokens.partition_point(|token| token.span.end <= fix.span.start));
        match &*fix.replacement {
            _ if !fix.span.range().is_empty() => true,
            ";" => ends_statement(source, before, after),
            ")" | "]" => has_one_place(before),
            _ => true,
        }
    };
    if !fixes.iter().all(is_sure) {
        return false;
    }
    let (text, line) = (Fix::apply_all(fixes, source), first.span.line(source));
    let Some(next) = compile(&text) else { return true };
    match first.span.range().is_empty() {
        true => {
            is_another_error(&next, &text, line..=line)
                && stands_alone(source, tokens, first, &next, &text)
        }
        // In `totla = totla + 1` the same slip comes again.
        false => is_another_error(&next, &text, line..=line) || next.fact == error.fact,
    }
}

/// Whether a token that is put in is right, though the `next` error keeps the program from showing
/// it. A `{` or a `,` may be what is missing, or the line below may be this one's second half.
fn stands_alone(
    source: &str,
    tokens: &[Token],
    fix: &Fix,
    next: &Diagnostic<Error>,
    text: &str,
) -> bool {
    let count = |bracket| tokens.iter().filter(|token| token.is(bracket)).count();
    let at = tokens.partition_point(|token| token.span.end <= fix.span.start);
    let Some([last, following]) = tokens.get(at.saturating_sub(1)..=at) else { return false };
    let moved = following.span.start as usize + text.len() - source.len();
    count("{") == count("}")
        && next.span.is_some_and(|span| span.start as usize != moved)
        && (fix.replacement != ";" || indent(source, following) <= indent(source, last))
}

fn indent(source: &str, token: &Token) -> usize {
    let line = source[..token.span.end as usize].rsplit('\n').next().unwrap_or_default();
    line.len() - line.trim_start().len()
}

/// What follows `name(…)` may be meant as its body, unless the layout says otherwise.
fn ends_statement(source: &str, before: &[Token], after: &[Token]) -> bool {
    let (Some(last), Some(next)) = (before.last(), after.first()) else { return true };
    !last.is(")")
        || next.is("}")
        || next.starts_line && !next.is("{") && indent(source, next) <= indent(source, last)
}

/// Whether a closing bracket can only go at the end. In `(a + b * c` it could also follow `b`.
fn has_one_place(before: &[Token]) -> bool {
    let (mut depth, mut has_operator) = (0, false);
    for pair in before.windows(2).rev() {
        let follows_value = pair[0].kind != TokenKind::Punctuator
            || matches!(&*pair[0].text, ")" | "]" | "++" | "--");
        match &*pair[1].text {
            ")" | "]" => depth += 1,
            "(" if depth == 0 && matches!(&*pair[0].text, "if" | "while" | "for" | "switch") => {
                break;
            }
            "(" | "[" if has_operator => return false,
            "(" | "[" if depth == 0 => break,
            "(" | "[" => depth -= 1,
            "," | "." | "->" | "++" | "--" => {}
            _ => has_operator |= pair[1].kind == TokenKind::Punctuator && follows_value,
        }
    }
    true
}
