//! Reading text of any length: each byte of the target is written if the length reaches it.

use super::scan::{BYTE, Destination, FIRST_SET_CLASS, Scan};
use crate::data::Token;
use crate::{Gap, Pointer, State, Symex, limits};
use stepcheck_c::ir::{Conversion, ScanItem};
use stepcheck_solver::{Sort, Term};

impl Symex {
    /// `%s` and `%[...]`: some bytes of a set, then a terminator.
    pub(super) fn scan_text(
        &self,
        state: &mut State,
        scan: &mut Scan,
        item: &ScanItem,
        destination: &Destination,
        members: &[bool; 256],
    ) {
        let terms = &*self.terms;
        let (filler, stop) = (pick(members, true), pick(members, false));
        let any_length = terms.add(
            terms.convert(terms.var(Sort::Bits(24)), false, self.offset_sort()),
            self.offset(1),
        );
        let widest = self.offset(item.width.unwrap_or(u32::MAX).into());
        let shorter = |left, right| terms.ite(self.at_most(left, right), left, right);
        let length = scan.longest.into_iter().fold(shorter(any_length, widest), shorter);
        let with_terminator = terms.add(length, self.offset(1));
        let followed = match destination {
            Destination::Memory(pointer) => self.followed_word(state, pointer, with_terminator),
            _ => 1,
        };
        let byte = |_| {
            // A byte that nothing constrains comes out as the filler.
            let any = terms.bit_xor(terms.var(Sort::Bits(8)), terms.bits(8, filler.into()));
            let outside = self.is_outside(any, members);
            terms.ite(outside, terms.bits(8, filler.into()), any)
        };
        let bytes: std::rc::Rc<[Term]> = (0..followed).map(byte).collect();
        let class = if item.conversion == Conversion::Word { 0 } else { self.set_class(members) };
        self.attempt(
            state,
            scan,
            None,
            class,
            Token::Text { length, bytes: bytes.clone(), filler, stop },
        );
        self.consume(state, scan.going, Term::FALSE);
        if item.width.is_none() {
            // It stopped at a byte that does not belong.
            let stopped = terms.bits(16, self.set_class(members).into());
            state.stream.refused = terms.ite(scan.going, stopped, state.stream.refused);
        }
        self.require_room(state, scan, destination, with_terminator, scan.going);
        for (ahead, &byte) in (0..).zip(bytes.iter()) {
            let byte = terms.ite(terms.eq(length, self.offset(ahead)), terms.bits(8, 0), byte);
            let written = terms.and(scan.going, self.at_most(self.offset(ahead), length));
            self.deliver(state, destination, ahead, BYTE, byte.into(), written);
        }
    }

    /// How many bytes of a word are followed. At an unknown offset each costs many cells.
    fn followed_word(&self, state: &State, pointer: &Pointer, size: Term) -> i64 {
        let (terms, most) = (&*self.terms, self.offset(limits::UNBOUNDED_BLOCK as i64));
        let is_placed = pointer.targets().iter().all(|target| terms.is_const(target.offset));
        if is_placed || self.greatest(size) <= limits::UNBOUNDED_BLOCK {
            return self.followed_length(&[pointer], size, 1);
        }
        let fits = self.is_valid(state, pointer, size, true);
        self.raise(Gap::LongBlock, terms.and(fits, terms.not(self.at_most(size, most))));
        self.most_room(pointer).min(limits::UNBOUNDED_BLOCK) as i64
    }

    fn is_outside(&self, byte: Term, members: &[bool; 256]) -> Term {
        let runs = members.chunk_by(|left, right| left == right).scan(0, |end, run| {
            *end += run.len();
            Some((run[0], (*end - run.len()) as u8, (*end - 1) as u8))
        });
        self.terms.any(
            runs.filter(|&(member, ..)| !member)
                .map(|(_, least, most)| self.byte_in(byte, least, most)),
        )
    }

    /// Any byte, but one outside the set that last stopped at it, if one did.
    pub(super) fn next_byte(&self, state: &State) -> Term {
        let (terms, any) = (&*self.terms, self.terms.var(Sort::Bits(8)));
        (FIRST_SET_CLASS..).zip(self.scan_sets.borrow().iter()).fold(
            any,
            |byte, (class, members)| {
                let has_stopped = terms.eq(state.stream.refused, terms.bits(16, class.into()));
                let is_ruled_out = terms.and(has_stopped, terms.not(self.is_outside(any, members)));
                terms.ite(is_ruled_out, terms.bits(8, pick(members, false).into()), byte)
            },
        )
    }

    fn set_class(&self, members: &[bool; 256]) -> u16 {
        let mut sets = self.scan_sets.borrow_mut();
        let known = sets.iter().position(|set| set == members);
        FIRST_SET_CLASS
            + known.unwrap_or_else(|| {
                sets.push(*members);
                sets.len() - 1
            }) as u16
    }
}

/// A byte that is in a set, or is not, and is easy on the eye if it can be.
fn pick(members: &[bool; 256], is_member: bool) -> u8 {
    let liked = if is_member { b"a0A" } else { b"\n x" };
    liked
        .iter()
        .copied()
        .chain(0..=255)
        .find(|&byte| members[usize::from(byte)] == is_member)
        .unwrap_or(0)
}
