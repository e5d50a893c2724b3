//! `=` where `==` was meant, and `==` where `strcmp` was.

use super::*;
use crate::ir::Type;
use crate::syntax::Role;

/// `if (x = 0)`. Loops such as `while (c = next())` are an idiom, as are double parentheses.
pub fn assignments(context: &Context, node: &Node) -> Vec<Placed> {
    let condition = match node.kind {
        Kind::IfStatement => node.children.first(),
        _ if is_loop(node) => node.child(Role::Condition),
        _ => None,
    };
    let Some(condition) = condition else { return Vec::new() };
    let whole = if node.kind == Kind::ForStatement { condition } else { condition.last() };
    let is_choice = node.kind == Kind::IfStatement;
    let mut found = Vec::new();
    let mut parts = vec![whole];
    while let Some(part) = parts.pop() {
        let inner = part.unparenthesized();
        if is_operation(inner, &["&&", "||"])
            || inner.kind == Kind::UnaryExpression && inner.token.is("!")
        {
            parts.extend(&inner.children);
        } else if inner.kind == Kind::AssignmentExpression && inner.token.is("=") {
            let value = first_test(inner.last());
            let is_bare = inner.span == whole.span;
            let is_suspect = match is_constant(value) {
                true => is_bare || part.span != whole.span && part.last().span == inner.span,
                false => is_bare && is_choice && is_plain_number(context, inner),
            };
            if is_suspect && context.is_typed(&inner.token) {
                let is_sure = is_constant(value) || value.kind != Kind::BinaryExpression;
                let target = context.quote(inner.children[0].span);
                let fix = is_sure.then(|| replace(inner.token.span, "=="));
                found.push(warning(
                    inner.token.span,
                    Warning::AssignmentAsCondition { target },
                    fix,
                ));
            }
        }
    }
    found
}

/// In `x = 1 && y == 2` all that follows `=` is assigned, but its writer saw only the `1`.
fn first_test(mut value: &Node) -> &Node {
    while is_operation(value, &["&&", "||"]) {
        value = &value.children[0];
    }
    value
}

fn is_constant(node: &Node) -> bool {
    let literal = match node.unparenthesized() {
        signed if signed.kind == Kind::UnaryExpression && signed.token.is("-") => signed.last(),
        other => other,
    };
    is_literal(literal, TokenKind::Number)
        || is_literal(literal, TokenKind::Char)
        || ["NULL", "EOF", "true", "false"].iter().any(|name| is_named(literal, name))
}

/// `if (p = find(x))` and `if (p = p->next)` test what they have fetched; `if (a = b)` hardly does.
fn is_plain_number(context: &Context, assignment: &Node) -> bool {
    let value = assignment.last();
    !value.has_effects
        && !is_operation(value, &["%", "&"])
        && context.scalar_of(value).is_some_and(|ty| ty != Scalar::Pointer)
}

/// `name == "Ann"`, which compares addresses. `end == line` may well be meant to.
pub fn strings(context: &Context, node: &Node, item: &Node) -> Option<Placed> {
    if !is_operation(node, &["==", "!="]) || !context.is_typed(&node.token) {
        return None;
    }
    let [left, right] = [&node.children[0], node.last()];
    for (literal, other) in [(left, right), (right, left)] {
        if is_literal(literal, TokenKind::Text)
            && context.scalar_of(other).is_some_and(|ty| ty.int().is_some())
        {
            let inside =
                context.text(literal).strip_prefix('"').and_then(|text| text.strip_suffix('"'));
            let is_single =
                |text: &&str| matches!(text.as_bytes(), [b' '..=b'&' | b'('..=b'~'] | [b'\\', _]);
            let fix =
                inside.filter(is_single).map(|text| replace(literal.span, &format!("'{text}'")));
            return Some(warning(node.span, Warning::CharacterComparedWithString, fix));
        }
    }
    let mut kinds = [text_kind(context, left, item)?, text_kind(context, right, item)?];
    kinds.sort();
    use Text::*;
    if !matches!(
        kinds,
        [Literal, _] | [Element | Array | Cs50, Element | Array | Cs50] | [Element, Given]
    ) {
        return None;
    }
    let operator = &*node.token.text;
    let call = format!("strcmp({}, {}) {operator} 0", context.text(left), context.text(right));
    let header =
        (!context.source.contains("<string.h>")).then(|| insert(0, "#include <string.h>\n"));
    let fixes = header.into_iter().chain([replace(node.span, &call)]);
    Some(warning(node.span, Warning::StringsCompared { operator: operator.into() }, fixes))
}

/// How an operand holds a string.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Text {
    Literal,
    /// An array within a struct or another array, or a local one, which no caller can have passed.
    Element,
    Array,
    /// A variable of the type `string`.
    Cs50,
    /// A parameter that stays as it was given.
    Given,
    Pointer,
}

fn text_kind(context: &Context, operand: &Node, item: &Node) -> Option<Text> {
    let (types, ty) = (&context.program.types, context.type_of(operand)?);
    types.element(ty).filter(|&element| element == TypeId::CHAR)?;
    let is_array = matches!(types[ty], Type::Array(..));
    let Some(name) = operand.name() else {
        return Some(match () {
            () if is_literal(operand, TokenKind::Text) => Text::Literal,
            () if is_array => Text::Element,
            () => Text::Pointer,
        });
    };
    let is_string = |node: &Node| {
        let words = node.specifiers.as_ref().filter(|_| node.kind == Kind::Declaration);
        let mut names = node.children.iter().skip(1).filter_map(crate::lower::name_of);
        words.is_some_and(|each| matches!(&each.words[..], [word] if &**word == "string"))
            && names.any(|declared| declared.token.is(name))
    };
    let is_local = || {
        let mut vars = context.program.vars.iter();
        vars.any(|var| var.name == *name && var.owner.is_some() && item.span.contains(var.span))
    };
    let is_changed =
        || item.descendants().filter_map(target_of).any(|target| is_named(target, name));
    Some(match () {
        () if is_array && is_local() => Text::Element,
        () if is_array => Text::Array,
        () if item.descendants().any(is_string) => Text::Cs50,
        () if parameters_of(item).any(|param| param.is(name)) && !is_changed() => Text::Given,
        () => Text::Pointer,
    })
}
