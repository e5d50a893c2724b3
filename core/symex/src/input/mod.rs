//! Standard input: finite, with arbitrary contents, and modelled a token at a time.
//!
//! A state knows how many more reads will consume something, and a little about the next byte. A
//! read that fails to match leaves that byte in place, so the same read fails again.

mod line;
mod scan;
mod text;
mod word;

use crate::data::{Read, Stream, Token};
use crate::{Draw, State, Symex};
use stepcheck_c::ir::{Site, VarId};
use stepcheck_solver::{Sort, Term};

pub(crate) use scan::{Destination, reads_text};
pub(crate) use text::Typist;

impl Symex {
    pub(crate) fn open_stream(&self) -> Stream {
        let left =
            self.terms.var(if self.settings.count_input { self.offset_sort() } else { Sort::Bool });
        Stream {
            left,
            refused: self.terms.bits(16, 0),
            next_is_no_digit: Term::FALSE,
            next_is_no_space: Term::FALSE,
            is_file: false,
        }
    }

    /// Whether a read would find any input.
    pub fn has_input(&self, state: &State) -> Term {
        self.has_more(&state.stream)
    }

    pub(crate) fn has_more(&self, &Stream { left, .. }: &Stream) -> Term {
        if self.settings.count_input { self.at_most(self.offset(1), left) } else { left }
    }

    fn consume(&self, state: &mut State, when: Term, next_is_no_digit: Term) {
        let (terms, left) = (&*self.terms, state.stream.left);
        let after = Stream {
            left: if self.settings.count_input {
                terms.sub(left, self.offset(1))
            } else {
                terms.var(Sort::Bool)
            },
            refused: terms.bits(16, 0),
            next_is_no_digit,
            next_is_no_space: Term::FALSE,
            ..state.stream
        };
        state.stream = after.join(terms, when, &state.stream);
    }

    pub(crate) fn byte_in(&self, byte: Term, least: u8, most: u8) -> Term {
        let terms = &*self.terms;
        let [least, most] = [least, most].map(|bound| terms.bits(8, bound.into()));
        if least == most {
            terms.eq(byte, least)
        } else {
            terms.and(terms.ule(least, byte), terms.ule(byte, most))
        }
    }

    fn is_space(&self, byte: Term) -> Term {
        self.terms.or(self.byte_in(byte, b'\t', b'\r'), self.byte_in(byte, b' ', b' '))
    }

    /// Reads a byte if `tried`. Returns whether there was one, and the byte.
    fn read_byte(
        &self,
        state: &mut State,
        site: Site,
        var: Option<VarId>,
        tried: Term,
    ) -> (Term, Term) {
        let (terms, stream) = (&*self.terms, state.stream);
        let (ok, any) = (terms.and(tried, self.has_input(state)), self.next_byte(state));
        let ruled_out = terms.or(
            terms.and(stream.next_is_no_digit, self.byte_in(any, b'0', b'9')),
            terms.and(stream.next_is_no_space, self.is_space(any)),
        );
        let byte = terms.ite(ruled_out, terms.bits(8, b'x'.into()), any);
        let ended = terms.and(tried, terms.not(self.has_input(state)));
        let read = Read::new(site, ok, Token::Byte(byte), stream.is_file);
        self.draw(state, Draw::Read(Read { var, ended, ..read }));
        self.consume(state, ok, Term::FALSE);
        (ok, byte)
    }

    pub(crate) fn read_char(&self, state: &mut State, site: Site, result: VarId) {
        let (ok, byte) = self.read_byte(state, site, Some(result), Term::TRUE);
        let Some(ty) = self.program[result].plain else { return };
        let (terms, sort) = (&*self.terms, self.sort(ty));
        self.assign(
            state,
            result,
            terms.ite(ok, terms.convert(byte, false, sort), terms.number(sort, -1)).into(),
        );
    }
}
