//! CBMC's function contracts, whose clauses stand between a function's head and its body.
//!
//! The grammar has no place for them, so `f() __CPROVER_requires(c) { … }` is rewritten as
//! `f() { __CPROVER_requires(c); { … } }`. `lower/contracts.rs` gives that its meaning.

use crate::preprocess::{Token, TokenKind};
use crate::{Result, refuse};
use std::borrow::Cow;
use stepcheck_protocol::c::Error;

pub fn is_clause(token: &Token) -> bool {
    token.is("__CPROVER_requires") || token.is("__CPROVER_ensures")
}

pub fn move_into_bodies(tokens: &[Token]) -> Result<Cow<'_, [Token]>> {
    if !tokens.iter().any(|token| token.text.starts_with("__CPROVER_")) {
        return Ok(tokens.into());
    }
    refuse_what_is_not_modelled(tokens)?;
    let (mut moved, mut rest) = (Vec::new(), tokens);
    while let Some(start) = rest.iter().position(is_clause) {
        let mark = |text, at: &Token| Token::new(TokenKind::Punctuator, text, at.span);
        let first = &rest[start];
        moved.extend_from_slice(&rest[..start]);
        moved.push(mark("{", first));
        rest = &rest[start..];
        while rest.first().is_some_and(is_clause) {
            let clause;
            (clause, rest) = rest.split_at(1 + bracketed(&rest[1..]));
            moved.extend(clause.iter().cloned().chain(clause.last().map(|end| mark(";", end))));
        }
        if !rest.first().is_some_and(|open| open.is("{")) {
            return refuse(first.span, Error::ContractWithoutBody { name: first.text.to_string() });
        }
        let body;
        (body, rest) = rest.split_at(bracketed(rest));
        if let Some(inner) = body.iter().find(|token| is_clause(token)) {
            return refuse(inner.span, Error::ContractWithoutBody { name: inner.text.to_string() });
        }
        moved.extend(body.iter().cloned().chain(body.last().map(|end| mark("}", end))));
    }
    moved.extend_from_slice(rest);
    Ok(moved.into())
}

/// These have a syntax of their own, and would otherwise be taken for a slip.
fn refuse_what_is_not_modelled(tokens: &[Token]) -> Result<()> {
    const CLAUSES: &str = "assigns frees loop_invariant decreases forall exists";
    for pair in tokens.windows(2) {
        let clause = pair[0].text.strip_prefix("__CPROVER_");
        if clause.is_some_and(|clause| CLAUSES.split(' ').any(|listed| listed == clause)) {
            return refuse(pair[0].span, Error::NotModelled { name: pair[0].text.to_string() });
        } else if pair[0].is("==") && pair[1].is(">") {
            let span = pair[0].span.cover(pair[1].span);
            return refuse(span, Error::NotModelled { name: "==>".into() });
        }
    }
    Ok(())
}

/// How many tokens the bracket at the start takes, up to and with its partner.
pub fn bracketed(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let inside = tokens.iter().position(|token| {
        depth += i32::from(matches!(&*token.text, "(" | "[" | "{"));
        depth -= i32::from(matches!(&*token.text, ")" | "]" | "}"));
        depth <= 0
    });
    inside.map_or(tokens.len(), |inside| inside + 1)
}
