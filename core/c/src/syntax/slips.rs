//! Decides which one-click fixes to offer: those that are surely what was meant, and that leave a
//! program which compiles. A misspelt keyword is found here too, by trying the right one.

use super::skeleton::is_keyword;
use crate::preprocess::{Token, TokenKind};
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
    let line = |text: &str, offset: u32| text[..offset as usize].matches('\n').count();
    suspects.take(SUSPECTS).find(|slip| {
        let (Error::Misspelt { meant, .. }, Some(span)) = (&slip.fact, slip.span) else {
            return false;
        };
        let text = Fix::apply_all(&[Fix { span, replacement: meant.clone() }], source);
        compile(&text).is_none_or(|next| {
            let is_later = |span: stepcheck_protocol::Span| {
                line(&text, span.start) > line(source, tokens[at].span.start)
            };
            next.span.is_some_and(is_later)
        })
    })
}

pub fn is_worth_offering(source: &str, tokens: &[Token], fixes: &[Fix], compile: Compile) -> bool {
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
    !fixes.is_empty()
        && fixes.iter().all(is_sure)
        && compile(&Fix::apply_all(fixes, source)).is_none()
}

/// What follows `name(…)` may be meant as its body, unless the layout says otherwise.
fn ends_statement(source: &str, before: &[Token], after: &[Token]) -> bool {
    let (Some(last), Some(next)) = (before.last(), after.first()) else { return true };
    let indent = |token: &Token| {
        let line = source[..token.span.end as usize].rsplit('\n').next().unwrap_or_default();
        line.len() - line.trim_start().len()
    };
    !last.is(")")
        || next.is("}")
        || next.starts_line && !next.is("{") && indent(next) <= indent(last)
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
