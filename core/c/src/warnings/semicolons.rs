//! A `;` that ends an `if`, an `else` or a loop before its body.
//!
//! An empty body is often meant, as in `while (getchar() != '\n');`. The layout tells: it is a slip
//! if what follows is a block, or is indented as a body would be.

use super::*;
use crate::syntax::Role;

pub fn check(context: &Context, node: &Node) -> Option<Placed> {
    let is_choice = node.kind == Kind::IfStatement && node.children.len() == 2;
    let is_repeated = is_loop(node) && node.kind != Kind::DoStatement;
    let body = node.last();
    if !(is_choice || is_repeated || node.kind == Kind::ElseClause)
        || body.kind != Kind::ExpressionStatement
        || !body.children.is_empty()
        || !(context.is_typed(&body.token) && body.token.is(";") && context.is_typed(&node.token))
        || body.token.starts_line
        // A macro that expands to nothing, as one for logging may, leaves its `;` behind.
        || !is_right_after_head(context, node)
    {
        return None;
    }
    let next = context.token_after(body.span)?;
    let (own, following) = (context.indent(node.span), context.indent(next.span));
    let is_indented = next.starts_line && following.len() > own.len() && following.starts_with(own);
    let does_work = node.child(Role::Condition).is_some_and(|condition| condition.has_effects);
    let has_body = next.is("{")
        || !next.is("}")
            && (is_indented && !(is_repeated && does_work)
                || is_choice && !does_work && !next.starts_line);
    let slip = Warning::StraySemicolon { keyword: node.token.text.to_string() };
    (has_body || is_choice && !does_work)
        .then(|| warning(body.span, slip, has_body.then(|| replace(body.span, ""))))
}

fn is_right_after_head(context: &Context, node: &Node) -> bool {
    let mut token = Some(&node.token);
    let mut depth = 0;
    while let Some(next) = token.and_then(|token| context.token_after(token.span)) {
        if depth == 0 && !next.is("(") {
            return next.span == node.last().span;
        }
        depth += i32::from(next.is("(")) - i32::from(next.is(")"));
        token = Some(next);
    }
    false
}
