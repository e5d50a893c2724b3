//! `const` and `volatile`. Types do not keep them, so they are worked out from the syntax where
//! they matter: in assignments, in `_Generic`, and for statics that may not be written.

use super::scope::Qualifiers;
use super::*;

impl Lowerer<'_> {
    /// Of what a declarator declares. An array is as qualified as its elements.
    pub(super) fn declared_qualifiers(
        &self,
        declaration: &Node,
        mut declarator: Option<&Node>,
    ) -> Qualifiers {
        let words = declaration.specifiers.as_deref().map_or(&[][..], |all| &all.words);
        let named = words.first().and_then(|name| self.qualifiers_of_name(name));
        let mut found = Qualifiers(Qualifiers::on(declaration).0 | named.unwrap_or_default().0);
        while let Some(node) = declarator {
            found = match node.kind {
                Kind::PointerDeclarator => found.behind(Qualifiers::on(node)),
                Kind::ArrayDeclarator => found.behind(found.own()),
                Kind::FunctionDeclarator => Qualifiers::default(),
                _ => found,
            };
            declarator = nodes::inner(node);
        }
        found
    }

    fn qualifiers_of_name(&self, name: &str) -> Option<Qualifiers> {
        let scope = self.scopes.iter().rev().find(|scope| scope.names.contains_key(name))?;
        Some(scope.qualifiers.get(name).copied().unwrap_or_default())
    }

    /// `None` if they are not kept, as for a member or the result of a call.
    fn qualifiers_of(&self, node: &Node) -> Option<Qualifiers> {
        let node = node.unparenthesized();
        let first = || self.qualifiers_of(&node.children[0]);
        match (node.kind, &*node.token.text) {
            (Kind::Leaf, text) if text.ends_with('"') => Some(Qualifiers::default()),
            (Kind::Leaf, name) => self.qualifiers_of_name(name),
            (Kind::SubscriptExpression, _) | (Kind::UnaryExpression, "*") => {
                Some(first()?.target())
            }
            (Kind::UnaryExpression, "&") => Some(first()?.behind(Qualifiers::default())),
            (Kind::CastExpression, _) => {
                Some(self.declared_qualifiers(&node.children[0], node.children[0].children.get(1)))
            }
            _ => None,
        }
    }

    pub(super) fn is_const(&self, place: &Node) -> bool {
        let place = place.unparenthesized();
        match (place.kind, &*place.token.text) {
            (Kind::FieldExpression, ".") => self.is_const(&place.children[0]),
            (Kind::FieldExpression, _) => {
                self.qualifiers_of(&place.children[0]).is_some_and(|base| base.target().is_const())
            }
            _ => self.qualifiers_of(place).is_some_and(Qualifiers::is_const),
        }
    }

    /// Whether an association of `_Generic`, whose type is that of `value`, is qualified like it too.
    pub(super) fn is_qualified_alike(
        &self,
        association: &Node,
        value: &Node,
        ty: TypeId,
    ) -> Result<bool> {
        let wanted = self.declared_qualifiers(association, association.children.get(1));
        let is_pointer = self.types().element(ty).is_some();
        match if is_pointer { self.qualifiers_of(value) } else { Some(Qualifiers::default()) } {
            Some(given) => Ok(given.unqualified() == wanted),
            None => refuse(value.span, Error::Unsupported { feature: Feature::QualifiedGeneric }),
        }
    }
}
