//! Recursion under induction. The runs that reach the outermost call go one of two ways. Some
//! stand for every call of the function: they run its body from an arbitrary state, and end when it
//! returns. The others skip the call, as the body's own calls are skipped, by its summary.

use super::step::Ending;
use super::{Path, Unroller};
use stepcheck_c::ir::{ExprId, FunctionId, VarId};
use stepcheck_protocol::Span;
use stepcheck_solver::Sort;

impl Unroller<'_> {
    /// For a path that has just entered `function`. Returns the path that has skipped the call; and,
    /// if it is the outermost, the path that is to run the body, with its instance.
    pub(super) fn summarise(
        &mut self,
        mut path: Path,
        function: FunctionId,
        result: Option<VarId>,
        span: Span,
    ) -> (Path, Option<(Path, usize)>) {
        let (symex, here) = (self.symex, self.is_on(&path));
        let outer =
            self.stack.iter().find_map(|call| call.instance.filter(|_| call.function == function));
        let inductor = self.inductor.as_mut().expect("only induction summarises");
        let (mut body, mut invariants) = (None, None);
        let instance = outer.unwrap_or_else(|| {
            let is_any_call = self.terms.var(Sort::Bool);
            let mut any = Path {
                guard: self.guards.child(self.terms, path.guard, is_any_call),
                ..path.clone()
            };
            path.guard = self.guards.child(self.terms, path.guard, self.terms.not(is_any_call));
            let (instance, assumed) =
                inductor.generalise_call(symex, &mut any.state, function, here);
            (body, invariants) = (Some((any, instance)), Some(assumed));
            instance
        });
        let promise =
            inductor.skip_call(symex, &mut path.state, instance, outer.map(|_| here), result);
        self.note_gap(&mut path, span);
        self.assume(&path, promise);
        if let Some(((any, _), invariants)) = body.as_mut().zip(invariants) {
            self.note_gap(any, span);
            self.assume(any, invariants);
        }
        (path, body)
    }

    /// Ends the runs in which the call that stands for all returns.
    pub(super) fn close_call(
        &mut self,
        mut path: Path,
        instance: usize,
        value: Option<ExprId>,
        span: Span,
    ) {
        let here = self.is_on(&path);
        let inductor = self.inductor.as_mut().expect("only induction summarises");
        let leaks = inductor.note_return(self.symex, &mut path.state, instance, here, value);
        self.note_lost_blocks(&mut path, leaks, span);
        self.end(path, span, Ending::Covered);
    }
}
