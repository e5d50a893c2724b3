//! Inlining: a call's blocks run to the end before its caller goes on.

use super::loops::Rounds;
use super::step::Ending;
use super::{Guard, Path, Unroller};
use crate::limits;
use crate::prove::Repeated;
use crate::stages::Cause;
use std::collections::BTreeMap;
use stepcheck_c::ir::{
    BlockId, CheckKind, Exit, ExprId, Function, FunctionId, Instr, InstrKind, VarId,
};
use stepcheck_protocol::Span;
use stepcheck_protocol::c::Check;
use stepcheck_solver::Term;

/// One call in progress.
pub struct Activation {
    pub function: FunctionId,
    /// The innermost call that the user wrote.
    pub user_span: Span,
    pub result: Option<VarId>,
    /// The paths that wait at later blocks.
    pub ahead: BTreeMap<BlockId, Vec<Path>>,
    /// The state of each of the function's loops, and those that have paths waiting to go round.
    pub loops: Vec<Rounds>,
    pub turning: Vec<usize>,
    /// Whether a branch has gone both ways since a loop last went round.
    pub forked: bool,
    /// Under induction, the instance in which it stands for every call of its function.
    pub instance: Option<usize>,
    /// The guard under which it began.
    entered: Term,
    /// In the library, how many terms there were when the user made the call.
    first_term: usize,
    /// The call that this one is making.
    calling: Option<Calling>,
}

struct Calling {
    /// Where to go on afterwards.
    next: (BlockId, usize),
    /// The callees yet to run, since a pointer may reach several.
    callees: Vec<(FunctionId, Path)>,
    returned: Vec<Path>,
}

impl Unroller<'_> {
    pub(super) fn start(&mut self) {
        let mut path =
            Path { state: self.symex.initial(), guard: Guard::ROOT, versions: Default::default() };
        if let Some(recorder) = &mut self.recorder {
            recorder.start(self.symex, &mut path);
        }
        self.activate(self.program.entry, None, Span::default(), path);
    }

    fn activate(
        &mut self,
        function: FunctionId,
        result: Option<VarId>,
        user_span: Span,
        path: Path,
    ) {
        self.active[function.index()] += 1;
        self.waiting += 1;
        let caller = self.stack.last().filter(|caller| {
            self.program[caller.function].is_library && caller.function != self.program.entry
        });
        let first_term = caller.map_or(self.terms.count(), |caller| caller.first_term);
        self.stack.push(Activation {
            function,
            entered: self.guards[path.guard].term,
            first_term,
            user_span,
            result,
            ahead: BTreeMap::from([(Function::ENTRY, vec![path])]),
            loops: self.program[function].loops.iter().map(|_| Rounds::default()).collect(),
            turning: Vec::new(),
            forked: false,
            instance: None,
            calling: None,
        });
    }

    pub(super) fn call(&mut self, mut path: Path, instr: &Instr, next: (BlockId, usize)) {
        let InstrKind::Call { callee, ref args, .. } = instr.kind else { return };
        let targets = self.symex.callees(&mut path.state, callee, args.len());
        self.note_gap(&mut path, instr.span);
        if let stepcheck_c::ir::Callee::Pointer(_) = callee {
            let valid = self.terms.any(targets.iter().map(|&(_, when)| when));
            self.check(
                &path,
                CheckKind::Pointer,
                valid,
                self.user_span(instr.span),
                Cause::Implicit,
            );
        }
        let callees = match targets[..] {
            [] => return self.guards.release(path.guard, Guard::ROOT),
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
    pub(super) fn resume(&mut self) -> Option<(BlockId, usize, Path)> {
        let calling = self.top().calling.as_mut()?;
        let ((block, index), callee) = (calling.next, calling.callees.pop());
        let instr = &self.function()[block].instrs[index - 1];
        let (Some((function, mut path)), InstrKind::Call { result, args, .. }) =
            (callee, &instr.kind)
        else {
            let returned = self.top().calling.take()?.returned;
            return Some((block, index, self.join(returned, None)?));
        };
        let has_no_choice = self.stack.last()?.entered == self.guards[path.guard].term;
        let is_favoured =
            self.program[function].is_library && (has_no_choice || self.library_is_cheap());
        let is_summarised = self
            .inductor
            .as_ref()
            .is_some_and(|inductor| inductor.takes(Repeated::Calls(function)));
        if !is_summarised
            && self.active[function.index()]
                > self.bound.saturating_add(if is_favoured { limits::LIBRARY_CALLS } else { 0 })
        {
            self.end(path, instr.span, Ending::Cut);
            return self.resume();
        }
        let span = self.user_span(instr.span);
        self.symex.enter(&mut path.state, function, args);
        self.note_gap(&mut path, span);
        if let Some(recorder) = &mut self.recorder {
            recorder.call(self.symex, &self.guards, &mut path, instr, function);
        }
        let mut instance = None;
        if is_summarised {
            let (skipped, body) = self.summarise(path, function, *result, span);
            self.top().calling.as_mut()?.returned.push(skipped);
            let Some(body) = body else { return self.resume() };
            (path, instance) = (body.0, Some(body.1));
        }
        self.activate(function, *result, span, path);
        self.top().instance = instance;
        None
    }

    pub(super) fn leave(&mut self, mut path: Path, value: Option<ExprId>, exit: &Exit) {
        let (result, span) = (self.top().result, self.user_span(exit.span));
        if let Some(instance) = self.top().instance {
            return self.close_call(path, instance, value, span);
        }
        let callee = self.top().function;
        self.symex.leave(&mut path.state, value, result);
        self.note_gap(&mut path, span);
        if let Some(recorder) = &mut self.recorder {
            recorder.leave(self.symex, &self.guards, &mut path, exit, callee);
        }
        if let [.., caller, _] = &mut self.stack[..] {
            caller.calling.as_mut().expect("a caller is calling").returned.push(path);
        } else if self.request.checks.has(Check::Leak) {
            // The guards of other paths are left as they are, so this one need not be said to end.
            for (object, allocated) in path.state.allocated() {
                self.check(
                    &path,
                    CheckKind::Leak,
                    self.terms.not(allocated),
                    self.allocations[&object],
                    Cause::Leak(object),
                );
            }
        }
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

    pub(super) fn note_allocation(&mut self, span: Span) {
        self.allocations
            .insert(stepcheck_symex::ObjectId(self.symex.object_count() as u32 - 1), span);
        if let Some(property) = self.properties.find(span, CheckKind::Leak) {
            self.unrolled.reached[property.index()] = Term::TRUE;
        }
    }
}
