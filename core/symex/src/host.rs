//! The library's primitives. One that terms cannot follow is a gap, unless its effects say that
//! the program can see nothing of it but a result, which is then arbitrary.

use crate::files::{STDERR, STDIN};
use crate::{Gap, Pointer, State, Symex};
use stepcheck_c::ir::{ExprId, HostFn, Instr, Scalar, VarId};
use stepcheck_solver::{Sort, Term};

impl Symex {
    /// Returns that it does not fault.
    pub(crate) fn host(
        &self,
        state: &mut State,
        instr: &Instr,
        function: HostFn,
        args: &[ExprId],
        result: Option<VarId>,
    ) -> Term {
        use HostFn::*;
        let terms = &*self.terms;
        let stream = function.takes_stream().then(|| self.pointer(state, args[0]));
        let number = stream.as_ref().map(|stream| self.stream_number(stream));
        let is =
            |other: i64| number.map_or(Term::FALSE, |number| terms.eq(number, self.offset(other)));
        let is_open = number.map_or(Term::TRUE, |number| {
            let least = self.offset(if function == Flush { 0 } else { STDIN });
            let is_standard =
                terms.and(terms.le(least, number), terms.le(number, self.offset(STDERR)));
            terms.or(is_standard, self.is_open_file(state, number))
        });
        let file = number.and_then(|number| self.file_numbered(state, number));
        let is_input = is(STDIN) == Term::TRUE;
        let old_error = (function == Error).then(|| self.term(state, args[0]));
        self.forget(state, result);
        let holds = match function {
            Print | Format | ScanText => self.formatted(state, instr, function, args, result),
            Scan if is_input => self.formatted(state, instr, function, args, result),
            Scan | Get => self.read_file(state, file, |state| match (function, result) {
                (Scan, _) => self.formatted(state, instr, function, args, result),
                _ => {
                    result.into_iter().for_each(|result| self.read_char(state, instr.site, result));
                    Term::TRUE
                }
            }),
            AtEnd => {
                let may_be = terms.and(terms.not(self.has_input(state)), terms.var(Sort::Bool));
                let other = self.has_met_end(state, file);
                self.give(
                    state,
                    result,
                    terms.ite(terms.ite(is(STDIN), may_be, other), self.offset(1), self.offset(0)),
                );
                Term::TRUE
            }
            Open | Reopen => self.open_file(state, args, result),
            Knows => {
                self.give(state, result, self.offset(0));
                self.is_terminated(state, &self.pointer(state, args[0]))
            }
            Close | Seek | Clear if let Some(file) = file => {
                self.disturb_file(state, file, function == Close);
                Term::TRUE
            }
            Excuse => {
                self.mark_set(state, &self.pointer(state, args[0]), None, Term::TRUE);
                Term::TRUE
            }
            Command => self.is_terminated(state, &self.pointer(state, args[0])),
            // These change only what goes out, or flags that are arbitrary anyway.
            Put | Flush | Clear | HasFailed | Tell | Seed | Sleep => Term::TRUE,
            Error => {
                // Most calls leave it alone, so that is what a model with all zeros says.
                if let Some(old) = old_error.filter(|_| result.is_some()) {
                    let new = terms.ite(terms.var(Sort::Bool), terms.var(terms.sort(old)), old);
                    self.give(state, result, new);
                }
                Term::TRUE
            }
            // To close what is no stream is a fault, which needs no more modelling.
            Close if is_open == Term::FALSE => Term::TRUE,
            Unget | Seek | Close | Rename | Loose | Approximate | Unmodelled => {
                self.raise(Gap::HostFunction, Term::TRUE);
                Term::TRUE
            }
        };
        terms.and(is_open, holds)
    }

    /// Negative for a pointer into an object, which is no stream.
    pub(crate) fn stream_number(&self, stream: &Pointer) -> Term {
        self.by_target(stream, |target| match target.object {
            crate::ObjectId::NONE => target.offset,
            _ => self.offset(-1),
        })
    }

    pub(crate) fn give(&self, state: &mut State, result: Option<VarId>, number: Term) {
        if let Some(result) = result {
            let sort = self.sort(self.program[result].plain.unwrap_or(Scalar::Pointer));
            self.assign(state, result, self.terms.convert(number, true, sort).into());
        }
    }
}
