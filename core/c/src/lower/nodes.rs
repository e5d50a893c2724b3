//! Questions about the syntax alone.

use crate::preprocess::TokenKind;
use crate::syntax::{Kind, Node, Role};

/// The identifier that a declarator declares.
pub fn name_of(declarator: &Node) -> Option<&Node> {
    match declarator.kind {
        Kind::Leaf => Some(declarator).filter(|leaf| leaf.token.kind == TokenKind::Word),
        _ => name_of(inner(declarator)?),
    }
}

pub fn inner(declarator: &Node) -> Option<&Node> {
    match declarator.kind {
        Kind::ParenthesizedDeclarator => declarator.children.first(),
        _ => declarator.child(Role::Declarator),
    }
}

pub fn mentions(node: &Node, name: &str) -> bool {
    node.kind == Kind::Leaf && node.token.is(name)
        || node.children.iter().any(|child| mentions(child, name))
}

pub fn defined_functions(unit: &[Node]) -> impl Iterator<Item = std::rc::Rc<str>> {
    let definitions = unit.iter().filter(|item| item.kind == Kind::FunctionDefinition);
    definitions.filter_map(|item| Some(name_of(&item.children[1])?.token.text.clone()))
}
