//! Reading text of any length: each byte of the target is written if the length reaches it.

use super::Token;
use super::scan::{BYTE, Destination, FIRST_SET_CLASS, Scan};
use crate::{State, Symex};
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
        let pick = |member: bool, liked: &[u8]| {
            liked
                .iter()
                .copied()
                .chain(0..=255)
                .find(|&byte| members[usize::from(byte)] == member)
                .unwrap_or(0)
        };
        let (filler, stop) = (pick(true, b"a0A"), pick(false, b"\n x"));
        let any_length = terms.add(
            terms.convert(terms.var(Sort::Bits(24)), false, self.offset_sort()),
            self.offset(1),
        );
        let widest = self.offset(item.width.unwrap_or(u32::MAX).into());
        let shorter = |left, right| terms.ite(self.at_most(left, right), left, right);
        let length = scan.longest.into_iter().fold(shorter(any_length, widest), shorter);
        let with_terminator = terms.add(length, self.offset(1));
        let followed = match destination {
            Destination::Memory(pointer) => self.followed_length(&[pointer], with_terminator, 1),
            _ => 1,
        };
        let byte = |_| {
            // A byte that nothing constrains comes out as the filler.
            let any = terms.bit_xor(terms.var(Sort::Bits(8)), terms.bits(8, filler.into()));
            let runs = members.chunk_by(|left, right| left == right).scan(0, |end, run| {
                *end += run.len();
                Some((run[0], (*end - run.len()) as u8, (*end - 1) as u8))
            });
            let outside = terms.any(
                runs.filter(|&(member, ..)| !member)
                    .map(|(_, least, most)| self.byte_in(any, least, most)),
            );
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
        self.require_room(state, scan, destination, with_terminator, scan.going);
        for (ahead, &byte) in (0..).zip(bytes.iter()) {
            let byte = terms.ite(terms.eq(length, self.offset(ahead)), terms.bits(8, 0), byte);
            let written = terms.and(scan.going, self.at_most(self.offset(ahead), length));
            self.deliver(state, destination, ahead, BYTE, byte.into(), written);
        }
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
