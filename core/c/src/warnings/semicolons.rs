//! A `;` that ends an `if`, an `else` or a loop before its body.
//!
//! An empty body is often meant, as in `while (getchar() != '\n');`. The layout tells: it is a slip
//! if what follows is a block, or is indented as a body would be. So is a loop that achieves nothing.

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
    (has_body || is_choice && !does_work || is_repeated && !next.is("}") && is_idle(context, node))
        .then(|| warning(body.span, slip, has_body.then(|| replace(body.span, ""))))
}

/// `for (i = 0; i < n; i++);` only counts, and `while (n > 0);` changes nothing. A long count may be
/// a delay, and a `volatile` variable may change by itself.
fn is_idle(context: &Context, node: &Node) -> bool {
    let is_plain = |operand: &Node| {
        operand.kind == Kind::Leaf && !operand.token.text.parse::<u64>().is_ok_and(|n| n >= 1000)
    };
    let compares = |test: &Node| {
        is_operation(test, &["<", "<=", ">", ">=", "!="]) && test.children.iter().all(is_plain)
    };
    let counts =
        |update: &Node| matches!(update.kind, Kind::UpdateExpression | Kind::PostfixUpdate);
    node.child(Role::Condition).map(Node::unparenthesized).is_some_and(compares)
        && node.child(Role::Update).is_none_or(counts)
        && !context.source.contains("volatile")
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
