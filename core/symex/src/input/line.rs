//! `get_int` and its kin in `<cs50.h>`. They skip bad lines, so they fail only at the end of input.

use super::scan::{BYTE, Destination, Scan};
use crate::data::{Read, Token};
use crate::{Draw, State, Symex};
use stepcheck_c::ir::{Scalar, ScanItem};
use stepcheck_solver::{Sort, Term};

impl Symex {
    pub(super) fn scan_line(
        &self,
        state: &mut State,
        scan: &mut Scan,
        item: &ScanItem,
        destination: &Destination,
    ) {
        let (terms, stream) = (&*self.terms, state.stream);
        // What an earlier read refused may be all that is left, and be no answer.
        let was_refused = terms.ne(stream.refused, terms.bits(16, 0));
        let none = match self.settings.count_input {
            true => self.offset(0),
            false => Term::FALSE,
        };
        state.stream.left =
            terms.ite(terms.and(was_refused, terms.var(Sort::Bool)), none, stream.left);
        let ty = item.conversion.stored_type().unwrap_or(BYTE);
        let value = self.any_answer(ty);
        let token = match item.conversion.stored_type() {
            Some(_) => Token::Number { value, ty, radix: if ty.is_float() { 0 } else { 10 } },
            None => Token::Byte(value),
        };
        scan.going = self.has_input(state);
        let var = if let Destination::Var(var) = *destination { Some(var) } else { None };
        let (read, ended) =
            (Read::new(scan.site, scan.going, token, stream.is_file), terms.not(scan.going));
        self.draw(state, Draw::Read(Read { var, ended, is_line: true, ..read }));
        self.consume(state, scan.going, Term::FALSE);
        self.deliver(state, destination, 0, ty, value.into(), scan.going);
    }

    /// Any value that a line can give. The greatest number stands for the end of input.
    fn any_answer(&self, ty: Scalar) -> Term {
        let (terms, sort) = (&*self.terms, self.sort(ty));
        let any = terms.var(sort);
        let (is_ruled_out, instead) = match (ty.int(), sort) {
            _ if ty == BYTE => {
                let ends = [0, b'\n', b'\r'].map(|end| self.byte_in(any, end, end));
                (terms.any(ends), b'x'.into())
            }
            (Some(int), Sort::Bits(_)) => (terms.eq(any, terms.like(any, int.max())), 0),
            (Some(_), _) => return any,
            (None, _) => {
                let most = if ty == Scalar::F32 { f32::MAX.into() } else { f64::MAX };
                let [most, infinity] = [most, f64::INFINITY].map(|x| self.float_constant(sort, x));
                let is_not_finite = terms.eq(terms.bit_and(any, infinity), infinity);
                (terms.or(is_not_finite, terms.eq(any, most)), 0)
            }
        };
        terms.ite(is_ruled_out, terms.like(any, instead), any)
    }
}
