//! Recognises shapes of the syntax tree that several rules look for.

use crate::preprocess::{Token, TokenKind};
use crate::syntax::{Kind, Node};

/// The name and the arguments of a call.
pub fn as_call(node: &Node) -> Option<(&str, &[Node])> {
    let name = node.children.first().filter(|_| node.kind == Kind::CallExpression)?.name()?;
    Some((name, &node.last().children))
}

/// The expression of a statement that is nothing else.
pub fn as_expression(statement: &Node) -> Option<&Node> {
    let only = statement.children.first().filter(|_| statement.kind == Kind::ExpressionStatement);
    only.map(Node::unparenthesized)
}

pub fn is_literal(node: &Node, kind: TokenKind) -> bool {
    node.unparenthesized().kind == Kind::Leaf && node.unparenthesized().token.kind == kind
}

pub fn is_operation(node: &Node, operators: &[&str]) -> bool {
    node.kind == Kind::BinaryExpression && operators.contains(&&*node.token.text)
}

pub fn is_named(node: &Node, name: &str) -> bool {
    node.kind == Kind::Leaf && node.token.is(name)
}

/// The operand of `&`.
pub fn as_address(node: &Node) -> Option<&Node> {
    (node.kind == Kind::UnaryExpression && node.token.is("&"))
        .then(|| node.last().unparenthesized())
}

/// A `case` or `default` label, which the tree gives the statement after it as a child.
pub fn is_case(node: &Node) -> bool {
    matches!(
        (node.kind, &*node.token.text),
        (Kind::WhileStatement, "case") | (Kind::LabeledStatement, "default")
    )
}

pub fn is_loop(node: &Node) -> bool {
    matches!(node.kind, Kind::ForStatement | Kind::DoStatement)
        || node.kind == Kind::WhileStatement && node.token.is("while")
}

/// The names of a function's parameters.
pub fn parameters_of(item: &Node) -> impl Iterator<Item = &Token> {
    let head = item.children.get(1).filter(|_| item.kind == Kind::FunctionDefinition);
    let list = head.and_then(crate::lower::parameters_of);
    let declarators = list.into_iter().flat_map(|list| &list.children);
    declarators.filter_map(|param| Some(&crate::lower::name_of(param.children.get(1)?)?.token))
}
