//! The library's primitives. One that terms cannot follow is a gap, unless its effects say that
//! the program can see nothing of it but a result, which is then arbitrary.
//!
//! Past a gap nothing is proved, but the search for a failing run goes on. For its sake a file
//! reads like a second standard input.

use crate::data::{OpenFile, Stream};
use crate::{Draw, Gap, Pointer, State, Symex};
use stepcheck_c::ir::{ExprId, HostFn, Instr, Scalar, VarId};
use stepcheck_solver::{Sort, Term};

const STDIN: i64 = 1;
const STDERR: i64 = 3;
/// The number of every file that is opened.
const FILE: i64 = 4;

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
            // Any other comes from `fopen`, which was a gap, or is made up.
            self.raise(Gap::HostFunction, terms.lt(self.offset(STDERR), number));
            terms.le(self.offset(if function == Flush { 0 } else { STDIN }), number)
        });
        let is_input = is(STDIN) == Term::TRUE;
        let old_error = (function == Error).then(|| self.term(state, args[0]));
        self.forget(state, result);
        let holds = match function {
            Print | Format | ScanText => self.formatted(state, instr, function, args, result),
            Scan if is_input => self.formatted(state, instr, function, args, result),
            Scan | Get => self.read_file(state, |state| match (function, result) {
                (Scan, _) => self.formatted(state, instr, function, args, result),
                _ => {
                    result.into_iter().for_each(|result| self.read_char(state, instr.site, result));
                    Term::TRUE
                }
            }),
            AtEnd => {
                let may_be = terms.and(terms.not(self.has_input(state)), terms.var(Sort::Bool));
                let other = state.file.map_or_else(|| terms.var(Sort::Bool), |file| file.has_ended);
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
            Command => self.is_terminated(state, &self.pointer(state, args[0])),
            // These change only what goes out, or flags that are arbitrary anyway.
            Put | Flush | Clear | HasFailed | Tell | Seed | Sleep => Term::TRUE,
            Error => {
                // Most calls leave it alone, so that is what a model with all zeros says.
                if let (Some(old), Some(result)) = (old_error, result) {
                    let new = terms.ite(terms.var(Sort::Bool), terms.var(terms.sort(old)), old);
                    self.assign(
                        state,
                        result,
                        terms.convert(new, true, self.sort_of(result)).into(),
                    );
                }
                Term::TRUE
            }
            Unget | Seek | Close | Rename | Loose | Approximate | Unmodelled => {
                self.raise(Gap::HostFunction, Term::TRUE);
                Term::TRUE
            }
        };
        terms.and(is_open, holds)
    }

    /// Negative for a pointer into an object, which is no stream.
    fn stream_number(&self, stream: &Pointer) -> Term {
        self.by_target(stream, |target| match target.object {
            crate::ObjectId::NONE => target.offset,
            _ => self.offset(-1),
        })
    }

    fn sort_of(&self, var: VarId) -> Sort {
        self.sort(self.program[var].plain.unwrap_or(Scalar::Pointer))
    }

    fn give(&self, state: &mut State, result: Option<VarId>, number: Term) {
        if let Some(result) = result {
            self.assign(
                state,
                result,
                self.terms.convert(number, true, self.sort_of(result)).into(),
            );
        }
    }

    fn new_file(&self) -> OpenFile {
        OpenFile { stream: Stream { is_file: true, ..self.open_stream() }, has_ended: Term::FALSE }
    }

    fn open_file(&self, state: &mut State, args: &[ExprId], result: Option<VarId>) -> Term {
        let terms = &*self.terms;
        self.raise(Gap::HostFunction, Term::TRUE);
        let [name, mode] = [0, 1].map(|at| self.pointer(state, args[at]));
        let letter = self.text(state, &mode, Some(1)).bytes.first().copied();
        let reads = letter.map_or(Term::FALSE, |letter| self.byte_in(letter, b'r', b'r'));
        let is_missing = terms.and(reads, terms.is_zero(self.term(state, args[2])));
        let reused = args.get(3).map(|&stream| self.stream_number(&self.pointer(state, stream)));
        self.give(
            state,
            result,
            terms.ite(is_missing, self.offset(0), reused.unwrap_or(self.offset(FILE))),
        );
        if reused == Some(self.offset(STDIN)) {
            state.stream = self.new_file().stream;
        } else if reads != Term::FALSE {
            state.file = Some(self.new_file());
        }
        terms.and(self.is_terminated(state, &name), self.is_terminated(state, &mode))
    }

    /// Runs `read` with the file in the place of standard input.
    fn read_file(&self, state: &mut State, read: impl FnOnce(&mut State) -> Term) -> Term {
        self.raise(Gap::HostFunction, Term::TRUE);
        let (file, trail) = (state.file.unwrap_or_else(|| self.new_file()), state.trail);
        let stdin = std::mem::replace(&mut state.stream, file.stream);
        let holds = read(state);
        let ends = self.draws(trail, state.trail).into_iter().filter_map(|draw| match draw {
            Draw::Read(read) => Some(read.ended),
            _ => None,
        });
        let has_ended = self.terms.any(ends.chain([file.has_ended]));
        state.file =
            Some(OpenFile { stream: std::mem::replace(&mut state.stream, stdin), has_ended });
        holds
    }
}
