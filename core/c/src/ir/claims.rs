//! What the user claims of a program beyond its assertions. No run evaluates these.

use super::{ExprId, Loop, Var, VarId};
use stepcheck_protocol::c::Error;
use stepcheck_protocol::{Diagnostic, Span};

#[derive(Clone, Debug, Default)]
pub struct Claims {
    /// In the order of the text.
    pub loops: Vec<LoopClaims>,
    /// For each predicate, what it means at each loop and assertion where its names are in scope.
    pub predicates: Vec<Result<Vec<ExprId>, Error>>,
    /// Where a `\forall` names its variable.
    pub bound: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct LoopClaims {
    /// As [`Loop::span`].
    pub span: Span,
    /// Such as `while (i < n)`.
    pub head: Span,
    /// The loop is not the user's: it tries each value of a `\forall` that is assumed.
    pub is_generated: bool,
    pub annotations: Vec<Span>,
    pub invariants: Vec<Invariant>,
    pub errors: Vec<Diagnostic<Error>>,
}

/// A condition that is claimed for all values of the `bound` variables. It reads memory unchecked.
#[derive(Clone, Debug)]
pub struct Invariant {
    pub bound: Vec<VarId>,
    pub holds: ExprId,
}

impl Claims {
    pub fn binds(&self, var: &Var) -> bool {
        self.bound.contains(&var.span)
    }

    pub fn invariants(&self, each: &Loop) -> &[Invariant] {
        self.loops.iter().find(|own| own.span == each.span).map_or(&[], |own| &own.invariants)
    }
}
