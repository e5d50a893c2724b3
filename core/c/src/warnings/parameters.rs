//! A change to a parameter that nothing reads, as in a `swap` that is given values.
//!
//! Using a parameter as a working variable is fine: `while (n > 0) n /= 10;` reads what it wrote.
//! So the rule speaks only if no change to the parameter is ever read, in a function that hands
//! back no computed result.

use super::*;

pub fn check(context: &Context, function: &Node) -> Vec<Placed> {
    let Some(own) = crate::lower::name_of(&function.children[1]) else { return Vec::new() };
    let nodes: Vec<&Node> = function.last().descendants().collect();
    let hides_flow = |node: &&Node| match node.kind {
        Kind::GotoStatement => true,
        Kind::ReturnStatement => node.children.first().is_some_and(|value| !is_status(value)),
        _ => false,
    };
    if own.token.is("main") || nodes.iter().any(hides_flow) {
        return Vec::new();
    }
    let warn = |param: &Token| {
        let change = lost_change(context, &nodes, &param.text)?;
        let slip = Warning::LostChange {
            name: param.text.to_string(),
            function: own.token.text.to_string(),
        };
        Some(warning(change.span, slip, None))
    };
    parameters_of(function).filter_map(warn).collect()
}

fn is_status(value: &Node) -> bool {
    let is_fixed = |node: &Node| node.name().is_none_or(|name| matches!(&**name, "true" | "false"));
    value.descendants().all(is_fixed)
}

/// The first change to the parameter, if all of them are lost.
fn lost_change<'a>(context: &Context, nodes: &[&'a Node], name: &str) -> Option<&'a Node> {
    let statements = nodes.iter().filter_map(|node| as_expression(node));
    let changes: Vec<_> =
        statements.filter_map(|each| Some((each, changed_name(each, name)?))).collect();
    let &(first, _) = changes.first()?;
    let is_redeclared = |node: &&Node| {
        let mut declared = node.children.iter().skip(1).filter_map(crate::lower::name_of);
        node.kind == Kind::Declaration && declared.any(|other| other.token.is(name))
    };
    // A read may follow a change if it is later in the text, or anywhere in a loop around it.
    let outermost_loop = nodes.iter().find(|node| is_loop(node) && node.span.contains(first.span));
    let from = outermost_loop.unwrap_or(&first).span.start;
    let is_own_use = |leaf: &Node| {
        let feeds_itself =
            |change: &Node| target_of(change).is_some() && change.span.contains(leaf.span);
        changes.iter().any(|&(change, target)| std::ptr::eq(target, leaf) || feeds_itself(change))
    };
    let mut uses = nodes.iter().filter(|node| is_named(node, name) && !is_own_use(node));
    let is_used_earlier = uses.clone().next().is_some();
    let has_address_taken = |node: &&Node| {
        as_address(node).and_then(root).is_some_and(|leaf| leaf.token.is(name) && !is_own_use(leaf))
    };
    let is_pointer = target_of(first).is_some()
        && context.scalar_of(&first.children[0]) == Some(Scalar::Pointer);
    // Habits that expect nothing of the caller: `free(p); p = NULL;`, a last `p++`, and `x = x`.
    let is_habit = match &*first.token.text {
        "=" if is_named(first.last(), name) => true,
        "=" => {
            is_pointer
                && is_used_earlier
                && (is_named(first.last(), "NULL") || is_named(first.last(), "0"))
        }
        _ => is_pointer && is_used_earlier,
    };
    let is_lost = !is_habit
        && context.is_typed(&first.token)
        && !uses.any(|leaf| leaf.span.start >= from)
        && changes.iter().all(|(change, _)| {
            !change.last().has_effects || change.token.is("=") || as_call(change).is_some()
        })
        && !nodes.iter().any(|node| is_redeclared(node) || has_address_taken(node));
    is_lost.then_some(first)
}

/// Where an expression names the variable that it changes, by assignment or by `scanf`.
fn changed_name<'a>(expression: &'a Node, name: &str) -> Option<&'a Node> {
    let is_it = |leaf: &&Node| leaf.token.is(name);
    match as_call(expression) {
        Some(("scanf", args)) => args.iter().filter_map(as_address).filter_map(root).find(is_it),
        _ => target_of(expression).and_then(root).filter(is_it),
    }
}

/// The variable `p` of `p` or `p.x.y`, but not of `p->x` or `p[0]`, which may lead elsewhere.
fn root(place: &Node) -> Option<&Node> {
    match place.kind {
        Kind::FieldExpression if place.token.is(".") => root(place.children[0].unparenthesized()),
        Kind::Leaf => Some(place),
        _ => None,
    }
}
