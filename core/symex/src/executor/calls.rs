//! Inlining: a call's blocks run to the end before its caller goes on.

use super::stack::{Activation, Calling, Frame, Rounds};
use super::{Call, Client, Event, Executor, Path};
use crate::{Requirement, limits};
use std::collections::BTreeMap;
use stepcheck_c::ir::{
    BlockId, Callee, CheckKind, Exit, ExprId, Function, FunctionId, Instr, InstrKind, VarId,
};
use stepcheck_protocol::Span;
use stepcheck_solver::Term;

impl<N: Clone> Executor<'_, N> {
    /// Sets up the calls that are in progress at a point.
    pub(super) fn restore(&mut self, point: &[Frame]) {
        self.activate(point[0].function, None, Span::default(), Term::TRUE);
        for (caller, callee) in point.iter().zip(&point[1..]) {
            let next = (caller.block, caller.index + 1);
            self.top().calling = Some(Calling { next, callees: Vec::new(), returned: Vec::new() });
            let call = &self.function()[caller.block].instrs[caller.index];
            let (result, span) = (call.kind.written().pop(), self.user_span(call.span));
            self.activate(callee.function, result, span, Term::TRUE);
        }
    }

    fn activate(
        &mut self,
        function: FunctionId,
        result: Option<VarId>,
        user_span: Span,
        entered: Term,
    ) {
        self.active[function.index()] += 1;
        let caller = self.stack.last().filter(|caller| {
            self.program[caller.function].is_library && caller.function != self.program.entry
        });
        let first_term = caller.map_or(self.terms.count(), |caller| caller.first_term);
        let loops = self.program[function].loops.iter();
        self.stack.push(Activation {
            function,
            entered,
            first_term,
            user_span,
            result,
            ahead: BTreeMap::new(),
            loops: loops.map(|_| Rounds { count: 0, waiting: Vec::new() }).collect(),
            turning: Vec::new(),
            forked: false,
            calling: None,
        });
    }

    pub(super) fn call(
        &mut self,
        client: &mut dyn Client<N>,
        mut path: Path<N>,
        instr: &Instr,
        next: (BlockId, usize),
    ) {
        let InstrKind::Call { callee, ref args, .. } = instr.kind else { return };
        let targets = self.symex.callees(&mut path.state, callee, args.len());
        self.settle(&mut path, instr.span);
        if let Callee::Pointer(_) = callee {
            let holds = self.terms.any(targets.iter().map(|&(_, when)| when));
            let requirement = Requirement { kind: Some(CheckKind::Pointer), holds };
            client.require(self, &mut path, requirement, instr);
        }
        let callees = match targets[..] {
            [] => return self.release(&path),
            [(function, _)] => vec![(function, path)],
            _ => {
                let case = |&(function, when): &(FunctionId, Term)| {
                    (
                        function,
                        Path {
                            guard: self.guards.child(self.terms, path.guard, when),
                            ..path.clone()
                        },
                    )
                };
                targets.iter().rev().map(case).collect()
            }
        };
        self.top().calling = Some(Calling { next, callees, returned: Vec::new() });
    }

    /// Moves on with the call that the innermost function is making, if it is.
    pub(super) fn resume(
        &mut self,
        client: &mut dyn Client<N>,
    ) -> Option<(BlockId, usize, Path<N>)> {
        let calling = self.top().calling.as_mut()?;
        let ((block, index), callee) = (calling.next, calling.callees.pop());
        let instr = &self.function()[block].instrs[index - 1];
        let (Some((function, path)), InstrKind::Call { result, args, .. }) = (callee, &instr.kind)
        else {
            let returned = self.top().calling.take()?.returned;
            return Some((block, index, self.join(client, returned, None)?));
        };
        let mut path = match client.at_call(self, path, function, instr) {
            Call::Follow(path) => path,
            Call::Skipped(path) => {
                self.top().calling.as_mut()?.returned.push(path);
                return self.resume(client);
            }
            Call::Taken => return self.resume(client),
        };
        let has_no_choice = self.stack.last()?.entered == self.guards[path.guard].term;
        let is_favoured =
            self.program[function].is_library && (has_no_choice || self.library_is_cheap());
        let extra = if is_favoured { limits::LIBRARY_CALLS } else { 0 };
        if self.active[function.index()] > self.bound.saturating_add(extra) {
            self.cut(client, path, (function, Function::ENTRY), instr.span);
            return self.resume(client);
        }
        self.symex.enter(&mut path.state, function, args);
        self.settle(&mut path, instr.span);
        client.notice(self, &mut path, Event::Entered(function, instr));
        self.activate(function, *result, self.user_span(instr.span), self.guards[path.guard].term);
        Some((Function::ENTRY, 0, path))
    }

    pub(super) fn leave(
        &mut self,
        client: &mut dyn Client<N>,
        mut path: Path<N>,
        value: Option<ExprId>,
        exit: &Exit,
    ) {
        let Some(caller) = self.stack.len().checked_sub(2) else {
            return client.finish(self, path, value, exit);
        };
        self.symex.leave(&mut path.state, value, self.top().result);
        self.settle(&mut path, exit.span);
        client.notice(self, &mut path, Event::Left(self.function_id(), exit));
        self.stack[caller].calling.as_mut().expect("a caller is calling").returned.push(path);
    }

    /// Whether the library may yet go past the user's bound. Its loops nest, so that rounds alone do
    /// not limit the cost.
    pub(super) fn library_is_cheap(&self) -> bool {
        let (count, first) =
            (self.terms.count(), self.stack.last().map_or(0, |call| call.first_term));
        count - first < limits::LIBRARY_CALL_TERMS && count < limits::LIBRARY_TERMS
    }

    pub(super) fn finish_call(&mut self) {
        if let Some(finished) = self.stack.pop() {
            self.active[finished.function.index()] -= 1;
        }
    }
}
