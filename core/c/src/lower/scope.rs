//! What the names in a scope stand for.

use super::operands::Value;
use crate::ir::{TypeId, VarId};
use crate::syntax::Node;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Scope {
    pub names: FxHashMap<Rc<str>, Symbol>,
    pub qualifiers: FxHashMap<Rc<str>, Qualifiers>,
    pub tags: FxHashMap<Rc<str>, TypeId>,
}

#[derive(Clone, Copy)]
pub enum Symbol {
    Var(VarId),
    /// A function, with its type as declared so far.
    Function(TypeId),
    Type(TypeId),
    Constant(Value),
}

/// Two bits for each level of a type: the object itself, then what it points to or holds, and so on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Qualifiers(pub(super) u64);

impl Qualifiers {
    pub(super) fn on(node: &Node) -> Self {
        let words = node.specifiers.as_deref();
        Self(words.map_or(0, |words| u64::from(words.is_const) | u64::from(words.is_volatile) << 1))
    }

    pub fn is_const(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn own(self) -> Self {
        Self(self.0 & 3)
    }

    pub(super) fn target(self) -> Self {
        Self(self.0 >> 2)
    }

    /// Of a pointer to this, which has the qualifiers `own`.
    pub(super) fn behind(self, own: Self) -> Self {
        Self(self.0 << 2 | own.0)
    }

    /// Of its value, or of a parameter that is declared as this array.
    pub fn unqualified(self) -> Self {
        Self(self.0 & !3)
    }
}
