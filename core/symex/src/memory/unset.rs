//! Which parts of memory have never been set.
//!
//! An object keeps no flag for each element, but one number: the index of *some* element that is
//! still unset. It starts arbitrary, and a store to that very element replaces it by "none". So a
//! read of `a[i]` can find `unset(a) == i` exactly if `a[i]` can be unset. This suits induction too:
//! the loop that fills `a[0]` to `a[i - 1]` has the plain invariant `unset(a) >= i`.

use crate::data::Unset;
use crate::{ObjectId, Pointer, State, Symex, Target, Written};
use std::ops::Range;
use std::rc::Rc;
use stepcheck_solver::{Sort, Term};

const NONE: i64 = i32::MAX as i64;

/// An unset byte that a copy may take with it: whether it does, and how far into the copy it lies.
pub(crate) struct Carried {
    when: Term,
    ahead: Term,
}

impl Symex {
    pub(super) fn all_set(&self) -> Unset {
        Unset { index: self.terms.bits(32, NONE as u64 as _), surely_set: Rc::default() }
    }

    pub(super) fn all_unset(&self, id: ObjectId) -> Unset {
        let object = self.object(id);
        let index = match object.size == self.offset(object.grain.into()) {
            true => self.terms.bits(32, 0),
            false => self.terms.resize(self.terms.var(Sort::Bits(31)), 32),
        };
        Unset { index: self.recorded(id, index), surely_set: Rc::default() }
    }

    fn recorded(&self, object: ObjectId, index: Term) -> Term {
        self.record(Written::Unset(object), index.into()).term()
    }

    /// What is known of a target's object, unless `size` bytes there are surely set.
    fn doubt<'a>(&self, state: &'a State, target: &Target, size: Term) -> Option<&'a Unset> {
        let unset = &state.contents(target.object)?.unset;
        let is_set = |range| unset.surely_set.gaps(&range).next().is_none();
        let is_sure = self.terms.as_signed(unset.index) == Some(NONE.into())
            || self.known_range(target.offset, size).is_some_and(is_set);
        (!is_sure).then_some(unset)
    }

    fn known_range(&self, offset: Term, size: Term) -> Option<Range<i64>> {
        let [start, size] = [offset, size].map(|term| self.terms.as_signed(term));
        let (start, size) = (start? as i64, size? as i64);
        Some(start..start.checked_add(size).filter(|&end| end > start)?)
    }

    /// The index of the element that holds a target's byte.
    fn element(&self, target: &Target) -> Term {
        let grain = self.object(target.object).grain;
        let shift = self.offset(grain.ilog2().into());
        (self.quotient(target.offset, grain.into()))
            .unwrap_or_else(|| self.terms.ushr(target.offset, shift))
    }

    fn index_of(&self, unset: &Unset) -> Term {
        self.terms.convert(unset.index, true, self.offset_sort())
    }

    /// Where the unset element starts, in bytes.
    fn start_of(&self, unset: &Unset, target: &Target) -> Term {
        self.terms.mul(self.index_of(unset), self.offset(self.object(target.object).grain.into()))
    }

    fn is_one_element(&self, target: &Target, size: Term) -> bool {
        let grain = self.object(target.object).grain;
        size == self.offset(grain.into()) && self.stride(target.offset).is_multiple_of(grain)
    }

    /// That the byte at a pointer has been set.
    pub(crate) fn is_set(&self, state: &State, pointer: &Pointer) -> Term {
        let terms = &*self.terms;
        self.by_target(pointer, |target| {
            let Some(unset) = self.doubt(state, target, self.offset(1)) else { return Term::TRUE };
            // Of an element past the last index nothing is known.
            let element = self.element(target);
            let is_small = self.greatest(self.object(target.object).size) < NONE as u64;
            let is_counted = terms.or(is_small.into(), terms.lt(element, self.offset(NONE)));
            terms.and(terms.ne(self.index_of(unset), element), is_counted)
        })
    }

    /// That a string ends before any unset byte.
    pub(crate) fn is_text_set(&self, state: &State, pointer: &Pointer) -> Term {
        let terms = &*self.terms;
        self.by_target(pointer, |target| {
            let object = self.object(target.object);
            let rest = terms.sub(object.size, target.offset);
            let Some(unset) = self.doubt(state, target, rest) else { return Term::TRUE };
            let start = self.start_of(unset, target);
            let last = terms.add(start, self.offset(i64::from(object.grain) - 1));
            let is_ahead = terms.and(terms.le(target.offset, last), terms.lt(start, object.size));
            let target = Target { when: terms.and(target.when, is_ahead), ..*target };
            terms.implies(is_ahead, self.has_terminator(state, &target, start))
        })
    }

    /// Notes that `size` bytes are set if `when` holds. With no size, that is the rest of the object.
    pub(crate) fn mark_set(
        &self,
        state: &mut State,
        pointer: &Pointer,
        size: Option<Term>,
        when: Term,
    ) {
        if !self.program.tracks_unset() || when == Term::FALSE {
            return;
        }
        let (terms, targets) = (&*self.terms, self.present_targets(state, pointer));
        for target in &targets {
            let object = self.object(target.object);
            let size = size.unwrap_or_else(|| terms.sub(object.size, target.offset));
            let Some(mut unset) = self.doubt(state, target, size).cloned() else { continue };
            let when = if targets.len() == 1 { when } else { terms.and(when, target.when) };
            let is_covered = if self.is_one_element(target, size) {
                terms.eq(self.index_of(&unset), self.element(target))
            } else {
                let start = self.start_of(&unset, target);
                let end = terms.add(start, self.offset(object.grain.into()));
                terms.and(
                    terms.le(target.offset, start),
                    terms.le(end, terms.add(target.offset, size)),
                )
            };
            unset.index = terms.ite(terms.and(when, is_covered), self.all_set().index, unset.index);
            if let Some(range) =
                self.known_range(target.offset, size).filter(|_| when == Term::TRUE)
            {
                Rc::make_mut(&mut unset.surely_set).insert(range);
            }
            let whole = self.known_range(self.offset(0), object.size);
            if whole.is_some_and(|whole| unset.surely_set.gaps(&whole).next().is_none())
                || (when, target.offset, size) == (Term::TRUE, self.offset(0), object.size)
            {
                unset = self.all_set();
            }
            unset.index = self.recorded(target.object, unset.index);
            state.contents_mut(target.object).into_iter().for_each(|own| own.unset = unset.clone());
        }
    }

    /// What is unset among `size` bytes that are about to be copied.
    pub(crate) fn pick_up_unset(&self, state: &State, from: &Pointer, size: Term) -> Vec<Carried> {
        let terms = &*self.terms;
        let carried = |target: &Target| {
            let unset = self.doubt(state, target, size)?;
            let grain = self.object(target.object).grain;
            let (is_inside, start) = if self.is_one_element(target, size) {
                (terms.eq(self.index_of(unset), self.element(target)), self.offset(0))
            } else {
                let ahead = terms.sub(self.start_of(unset, target), target.offset);
                let starts_late = terms.lt(self.offset(-i64::from(grain)), ahead);
                (terms.and(starts_late, terms.lt(ahead, size)), ahead)
            };
            // It may be any byte of the element, should the copy have smaller ones.
            let byte =
                terms.bit_and(terms.var(self.offset_sort()), self.offset(i64::from(grain) - 1));
            Some(Carried { when: terms.and(target.when, is_inside), ahead: terms.add(start, byte) })
        };
        from.targets().iter().filter(|_| self.program.tracks_unset()).filter_map(carried).collect()
    }

    /// Makes the copy unset where its source was. An object that has two such places keeps either.
    pub(crate) fn put_down_unset(
        &self,
        state: &mut State,
        to: &Pointer,
        size: Term,
        carried: &[Carried],
    ) {
        let terms = &*self.terms;
        for (target, Carried { when, ahead }) in self
            .present_targets(state, to)
            .iter()
            .flat_map(|to| carried.iter().map(move |each| (to, each)))
        {
            let ahead = if self.is_one_element(target, size) { self.offset(0) } else { *ahead };
            let element =
                self.element(&Target { offset: terms.add(target.offset, ahead), ..*target });
            let is_kept = terms.all([*when, target.when, terms.var(Sort::Bool)]);
            let range = self.known_range(target.offset, size).unwrap_or(i64::MIN..i64::MAX);
            let Some(contents) = state.contents_mut(target.object) else { continue };
            let index = terms.ite(is_kept, terms.resize(element, 32), contents.unset.index);
            contents.unset.index = self.recorded(target.object, index);
            Rc::make_mut(&mut contents.unset.surely_set).remove(range);
        }
    }

    pub(super) fn join_unset(
        &self,
        object: ObjectId,
        condition: Term,
        first: &Unset,
        second: &Unset,
    ) -> Unset {
        let surely_set = match Rc::ptr_eq(&first.surely_set, &second.surely_set) {
            true => first.surely_set.clone(),
            false => Rc::new(first.surely_set.intersection(&second.surely_set).collect()),
        };
        let index = match first.index == second.index {
            true => first.index,
            false => self.recorded(object, self.terms.ite(condition, first.index, second.index)),
        };
        Unset { index, surely_set }
    }
}
