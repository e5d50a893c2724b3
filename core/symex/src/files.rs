//! Files. Each one that is opened for reading is another standard input, with arbitrary contents,
//! whatever the program may have written there. That allows every real run.
//!
//! A loop's slots do not cover files, so for a transition system every use of one is a gap.

use crate::data::{OpenFile, Stream};
use crate::{Draw, Gap, State, Symex};
use stepcheck_c::ir::{ExprId, VarId};
use stepcheck_solver::{Sort, Term};

pub(crate) const STDIN: i64 = 1;
pub(crate) const STDERR: i64 = 3;

impl Symex {
    /// For an execution that unwinds its loops, and so never sets a slot.
    pub fn follow_files(&self) {
        self.follows_files.set(true);
    }

    fn require_modelled(&self, is_modelled: Term) {
        let is_followed = self.terms.and(is_modelled, self.follows_files.get().into());
        self.raise(Gap::HostFunction, self.terms.not(is_followed));
    }

    fn file_stream(&self) -> Stream {
        Stream { is_file: true, ..self.open_stream() }
    }

    pub(crate) fn is_open_file(&self, state: &State, number: Term) -> Term {
        let terms = &*self.terms;
        let is_file = terms.lt(self.offset(STDERR), number);
        if !self.follows_files.get() {
            self.raise(Gap::HostFunction, is_file);
            return is_file;
        }
        let is_open =
            |file: &OpenFile| terms.and(terms.eq(number, self.offset(file.number)), file.is_open);
        terms.any(state.files.iter().map(is_open))
    }

    /// The latest of the state's files that a stream may be. It is a gap if it is another stream.
    pub(crate) fn file_numbered(&self, state: &State, number: Term) -> Option<usize> {
        let terms = &*self.terms;
        let is = |file: &OpenFile| terms.eq(number, self.offset(file.number));
        let latest = state.files.iter().rposition(|file| is(file) != Term::FALSE)?;
        let is_standard = terms.ult(terms.sub(number, self.offset(STDIN)), self.offset(STDERR));
        let is_other = terms.any(state.files[..latest].iter().map(is).chain([is_standard]));
        self.raise(Gap::HostFunction, is_other);
        Some(latest)
    }

    /// `fopen` and `freopen`. Returns that it does not fault.
    pub(crate) fn open_file(
        &self,
        state: &mut State,
        args: &[ExprId],
        result: Option<VarId>,
    ) -> Term {
        let terms = &*self.terms;
        let [name, mode] = [0, 1].map(|at| self.pointer(state, args[at]));
        let letters = self.text(state, &mode, Some(4)).bytes;
        let letters: Vec<u8> =
            letters.iter().map(|&byte| terms.as_bits(byte).unwrap_or(0) as u8).collect();
        let (reads, is_plain) = (
            letters.first() == Some(&b'r'),
            matches!(letters[..], [b'r' | b'w' | b'a'] | [b'r' | b'w' | b'a', b'b' | b't']),
        );
        let world = self.term(state, args[2]);
        let lacks = |bit| terms.is_zero(terms.bit_and(world, terms.like(world, bit)));
        let fails = if reads { lacks(1) } else { terms.not(lacks(2)) };
        let reused = args.get(3).map(|&stream| self.stream_number(&self.pointer(state, stream)));
        let number = STDERR + 1 + self.file_count.replace(self.file_count.get() + 1);
        self.give(
            state,
            result,
            terms.ite(fails, self.offset(0), reused.unwrap_or(self.offset(number))),
        );
        match reused.map(|reused| terms.as_signed(reused).unwrap_or(0) as i64) {
            None => {
                let (is_open, stream) = (terms.not(fails), self.file_stream());
                state.files.push(OpenFile {
                    number,
                    is_open,
                    reads,
                    stream,
                    has_ended: Term::FALSE,
                });
            }
            Some(STDIN) => state.stream = self.file_stream(),
            Some(number) => self.require_modelled((STDIN..=STDERR).contains(&number).into()),
        }
        self.require_modelled(is_plain.into());
        terms.and(self.is_terminated(state, &name), self.is_terminated(state, &mode))
    }

    /// Runs `read` with a file in the place of standard input.
    pub(crate) fn read_file(
        &self,
        state: &mut State,
        file: Option<usize>,
        read: impl FnOnce(&mut State) -> Term,
    ) -> Term {
        let (own, trail) = (file.map(|file| state.files[file]), state.trail);
        self.require_modelled(own.is_some_and(|own| own.reads).into());
        let stream = own.map_or_else(|| self.file_stream(), |own| own.stream);
        let stdin = std::mem::replace(&mut state.stream, stream);
        let holds = read(state);
        let stream = std::mem::replace(&mut state.stream, stdin);
        let ends = self.draws(trail, state.trail).into_iter().filter_map(|draw| match draw {
            Draw::Read(read) => Some(read.ended),
            _ => None,
        });
        if let Some((file, own)) = file.zip(own) {
            let has_ended = self.terms.any(ends.chain([own.has_ended]));
            state.files[file] = OpenFile { stream, has_ended, ..own };
        }
        holds
    }

    /// `feof`. A read that takes the last number may meet the end as it does so.
    pub(crate) fn has_met_end(&self, state: &State, file: Option<usize>) -> Term {
        let (terms, may_be) = (&*self.terms, self.terms.var(Sort::Bool));
        let Some(file) = file.map(|file| state.files[file]) else { return may_be };
        let is_empty = terms.not(self.has_more(&file.stream));
        terms.or(file.has_ended, terms.and(is_empty, may_be))
    }

    /// Closes a file, or moves to another place in it, where anything may stand.
    pub(crate) fn disturb_file(&self, state: &mut State, file: usize, closes: bool) {
        let file = &mut state.files[file];
        file.is_open = self.terms.and(file.is_open, (!closes).into());
        file.has_ended = self.terms.and(file.has_ended, self.terms.var(Sort::Bool));
        file.stream = self.file_stream();
    }

    /// A file that only one side has opened is named by no pointer of the other.
    pub(crate) fn join_files(&self, condition: Term, first: &mut State, second: &State) {
        let terms = &*self.terms;
        for theirs in &second.files {
            match first.files.binary_search_by_key(&theirs.number, |file| file.number) {
                Err(place) => first.files.insert(place, *theirs),
                Ok(place) => {
                    let ours = &mut first.files[place];
                    ours.is_open = terms.ite(condition, ours.is_open, theirs.is_open);
                    ours.has_ended = terms.ite(condition, ours.has_ended, theirs.has_ended);
                    ours.stream = ours.stream.join(terms, condition, &theirs.stream);
                }
            }
        }
    }
}
