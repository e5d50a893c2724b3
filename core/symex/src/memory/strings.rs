//! Strings in memory: whether one ends within its object, and what it holds.

use crate::data::Shape;
use crate::{Gap, Pointer, State, Symex, Target, limits};
use stepcheck_solver::{Op, Term};

/// The first `length` of `bytes`.
pub(crate) struct Text {
    pub bytes: Vec<Term>,
    pub length: Term,
}

impl Symex {
    /// That a string can be read up to its terminator.
    pub(crate) fn is_terminated(&self, state: &State, pointer: &Pointer) -> Term {
        let starts_inside = self.is_valid(state, pointer, self.offset(1), false);
        let ends_inside = self.by_target(pointer, |target| {
            self.has_terminator(state, target, self.object(target.object).size)
        });
        self.terms.and(starts_inside, ends_inside)
    }

    /// That the `length` bytes of an array hold a zero, at `from` or after it.
    pub(crate) fn holds_zero(
        &self,
        state: &State,
        array: &Pointer,
        from: Term,
        length: u32,
    ) -> Term {
        let (terms, mut found) = (&*self.terms, Term::FALSE);
        for place in (0..length).map(|place| self.offset(place.into())) {
            let byte = self.load(state, &self.moved(array, place), Shape::BYTE).term();
            found = terms.or(found, terms.and(terms.is_zero(byte), self.at_most(from, place)));
            if found == Term::TRUE {
                break;
            }
        }
        found
    }

    /// Before the offset `end`. It goes by the object's bytes rather than the string's, whose places
    /// may be unknown.
    pub(super) fn has_terminator(&self, state: &State, target: &Target, end: Term) -> Term {
        let (terms, size) = (&*self.terms, self.object(target.object).size);
        let Some(contents) = state.contents(target.object) else { return Term::FALSE };
        let ends_at = |place: Term| {
            let byte = self.load(state, &Pointer::to(target.object, place), Shape::BYTE).term();
            terms.all([terms.is_zero(byte), terms.le(target.offset, place), terms.lt(place, end)])
        };
        let mut found = ends_at(terms.sub(size, self.offset(1)));
        let mut followed = self.greatest(size) as i64;
        if followed > limits::BOUNDED_BLOCK as i64 {
            let written = contents.overlapping(0, limits::BOUNDED_BLOCK as i64).last();
            followed =
                written.map_or(0, |(start, _)| start + 8).max(limits::UNBOUNDED_BLOCK as i64);
            let is_array = |term| terms.sort(term) == terms.sort(contents.background.bits);
            let arrays = terms.subterms_until([contents.background.bits], |term| !is_array(term));
            let stores =
                arrays.iter().rev().filter_map(|&array| terms.operands_of(Op::Store, array));
            let places = stores.take(limits::UNBOUNDED_BLOCK as usize).map(|[_, place, _]| place);
            found = terms.or(found, terms.any(places.map(ends_at)));
        }
        for place in terms.facts(target.offset).min.max(0)..followed {
            if found == Term::TRUE {
                break;
            }
            found = terms.or(found, ends_at(self.offset(place)));
        }
        let is_longer = terms.not(self.at_most(end, self.offset(followed)));
        let is_longer = terms.and(is_longer, (self.greatest(size) > followed as u64).into());
        self.raise(Gap::LongBlock, terms.all([target.when, is_longer, terms.not(found)]));
        terms.or(found, is_longer)
    }

    /// The string at `pointer`, cut to `most` bytes.
    pub(crate) fn text(&self, state: &State, pointer: &Pointer, most: Option<u32>) -> Text {
        let terms = &*self.terms;
        let room = self.most_room(pointer).min(most.map_or(u64::MAX, u64::from));
        let followed = if room > limits::BOUNDED_BLOCK { limits::UNBOUNDED_BLOCK } else { room };
        let byte = |ahead| self.load(state, &self.moved(pointer, self.offset(ahead)), Shape::BYTE);
        let bytes = (0..followed as i64).map(|ahead| byte(ahead).term());
        let bytes: Vec<Term> = bytes.take_while(|&byte| terms.as_bits(byte) != Some(0)).collect();
        let end = self.offset(bytes.len() as i64);
        let length = bytes.iter().enumerate().rfold(end, |later, (place, &byte)| {
            terms.ite(terms.is_zero(byte), self.offset(place as i64), later)
        });
        if followed < room && bytes.len() as u64 == followed {
            self.raise(Gap::LongBlock, terms.eq(length, end));
        }
        Text { bytes, length }
    }
}
