//! Memory: objects with lifetimes and sizes that may be symbolic.
//!
//! An object's contents are typed cells at known offsets, over a background that is an array term.
//! Most accesses only ever meet whole cells, and so cost the solver nothing. `cells` splits and
//! joins them, `background` holds the rest, and `access` picks between the two.

mod access;
mod addresses;
mod background;
mod blocks;
mod cells;
mod encoding;
mod layout;
mod peek;
mod stride;
mod strings;
mod unset;

pub(crate) use strings::Text;

use crate::data::{Background, Contents, Object, ObjectId, Presence, Storage};
use crate::{Draw, Gap, Pointer, State, Symex};
use std::cell::Cell;
use std::rc::Rc;
use stepcheck_c::ir::{Site, TypeId};
use stepcheck_solver::{Sort, Term};

impl State {
    pub(crate) fn contents(&self, object: ObjectId) -> Option<&Contents> {
        match self.objects.get(object.index())? {
            Presence::Present(contents) => Some(contents),
            _ => None,
        }
    }

    pub(crate) fn contents_mut(&mut self, object: ObjectId) -> Option<&mut Contents> {
        match self.objects.get_mut(object.index()) {
            Presence::Present(contents) => Some(Rc::make_mut(contents)),
            _ => None,
        }
    }

    /// The objects that may be alive.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        (0..self.objects.end() as u32)
            .map(ObjectId)
            .filter(|&object| self.contents(object).is_some())
    }

    /// The heap blocks that may still be allocated, and when.
    pub fn allocated(&self) -> impl Iterator<Item = (ObjectId, Term)> {
        let all =
            self.objects().filter_map(|object| Some((object, self.contents(object)?.allocated)));
        all.filter(|&(_, when)| when != Term::FALSE)
    }
}

impl Symex {
    pub fn object(&self, object: ObjectId) -> Rc<Object> {
        self.objects.borrow()[object.index()].clone()
    }

    pub fn object_count(&self) -> usize {
        self.objects.borrow().len()
    }

    /// At most how many bytes a state holds that a clone of it, once changed, does not share.
    pub fn state_size(&self) -> u64 {
        (self.object_count() + 32 * self.page_count.get()) as u64
    }

    /// Numbers the objects that have no contents.
    pub(crate) fn reserve_objects(&self) {
        for storage in
            [Storage::None; 2].into_iter().chain(self.program.function_ids().map(Storage::Function))
        {
            self.register(storage, self.offset(0), None, false);
        }
    }

    fn register(
        &self,
        storage: Storage,
        size: Term,
        ty: Option<TypeId>,
        arbitrary: bool,
    ) -> ObjectId {
        let grain = ty.map_or(1, |ty| self.grain(ty));
        let lane = |element| {
            let sort = Sort::array(self.offset_sort(), element);
            if arbitrary { self.terms.var(sort) } else { self.terms.number(sort, 0) }
        };
        let initial = Background {
            bits: lane(Sort::Bits(8 * grain)),
            integers: self.is_ideal().then(|| lane(Sort::Int)),
        };
        let (holds_addresses, pages, accesses, exposures) = Default::default();
        let mut objects = self.objects.borrow_mut();
        objects.push(Rc::new(Object {
            storage,
            size,
            ty,
            initial,
            grain,
            holds_addresses,
            pages,
            accesses,
            exposures,
            first_heir: Cell::new(ObjectId(u32::MAX)),
        }));
        ObjectId(objects.len() as u32 - 1)
    }

    /// Makes an object, of zeros unless a witness gives its contents under the site `arbitrary`.
    pub(crate) fn create(
        &self,
        state: &mut State,
        storage: Storage,
        size: Term,
        ty: Option<TypeId>,
        arbitrary: Option<Site>,
    ) -> ObjectId {
        let object = self.register(storage, size, ty, arbitrary.is_some());
        let unset = match arbitrary.is_some_and(|site| self.program.unset_origins.contains(&site)) {
            true => self.all_unset(object),
            false => self.all_set(),
        };
        let contents = Contents {
            unset,
            live: Term::TRUE,
            allocated: matches!(storage, Storage::Heap(_)).into(),
            cells: Default::default(),
            background: self.object(object).initial,
        };
        *state.objects.get_mut(object.index()) = Presence::Present(Rc::new(contents));
        if let Some(site) = arbitrary {
            self.draw(state, Draw::Contents { site, object });
        }
        object
    }

    /// Ends the object that a pointer reaches.
    pub(crate) fn end(&self, state: &mut State, pointer: &Pointer) {
        for target in self.present_targets(state, pointer) {
            let next = ObjectId(self.object_count() as u32);
            self.object(target.object).first_heir.update(|heir| heir.min(next));
            let spared = self.terms.not(target.when);
            if spared == Term::FALSE {
                *state.objects.get_mut(target.object.index()) = Presence::Ended;
            } else if let Some(contents) = state.contents_mut(target.object) {
                contents.live = self.terms.and(contents.live, spared);
                contents.allocated = self.terms.and(contents.allocated, spared);
            }
        }
    }

    /// The targets that have contents.
    fn present_targets(
        &self,
        state: &State,
        pointer: &Pointer,
    ) -> smallvec::SmallVec<[crate::Target; 4]> {
        pointer
            .targets()
            .iter()
            .copied()
            .filter(|target| state.contents(target.object).is_some())
            .collect()
    }

    pub(crate) fn is_alive(&self, state: &State, target: &crate::Target) -> Term {
        if target.object == ObjectId::UNKNOWN {
            self.raise(Gap::UnknownObject, target.when);
        }
        state.contents(target.object).map_or(Term::FALSE, |contents| contents.live)
    }

    /// `left <= right` for sizes, which as bit-vectors are unsigned.
    pub(crate) fn at_most(&self, left: Term, right: Term) -> Term {
        if self.is_ideal() { self.terms.le(left, right) } else { self.terms.ule(left, right) }
    }

    pub(crate) fn is_valid(
        &self,
        state: &State,
        pointer: &Pointer,
        size: Term,
        write: bool,
    ) -> Term {
        let terms = &*self.terms;
        let valid = self.by_target(pointer, |target| {
            let (object, alive) = (self.object(target.object), self.is_alive(state, target));
            if alive == Term::FALSE || write && matches!(object.storage, Storage::Constant(_)) {
                return Term::FALSE;
            }
            let starts_inside = terms.le(self.offset(0), target.offset);
            let ends_inside = self.at_most(target.offset, terms.sub(object.size, size));
            terms.all([alive, self.at_most(size, object.size), starts_inside, ends_inside])
        });
        terms.or(terms.is_zero(size), valid)
    }

    pub(crate) fn is_freeable(&self, state: &State, pointer: &Pointer) -> Term {
        self.by_target(pointer, |target| {
            let alive = self.is_alive(state, target);
            match self.object(target.object).storage {
                Storage::Heap(_) => self.terms.and(alive, self.terms.is_zero(target.offset)),
                _ if target.object == ObjectId::NONE => self.terms.is_zero(target.offset),
                _ => Term::FALSE,
            }
        })
    }

    pub(crate) fn join_memory(&self, condition: Term, first: &mut State, second: &State) {
        use Presence::*;
        // An object that only one side has keeps its contents, and is alive unless the other ended it.
        let alone = |contents: &Rc<Contents>, side: Term, other: &Presence| {
            let live = if matches!(other, Ended) {
                self.terms.and(side, contents.live)
            } else {
                contents.live
            };
            let allocated = self.terms.and(side, contents.allocated);
            let unchanged = (live, allocated) == (contents.live, contents.allocated);
            Present(if unchanged {
                contents.clone()
            } else {
                Rc::new(Contents { live, allocated, ..(**contents).clone() })
            })
        };
        for index in first.objects.unshared(&second.objects) {
            let ours = first.objects.get(index).unwrap_or(&Unborn);
            let joined = match (ours, second.objects.get(index).unwrap_or(&Unborn)) {
                (Present(ours), Present(theirs)) if Rc::ptr_eq(ours, theirs) => continue,
                (Present(ours), Present(theirs)) => Present(Rc::new(self.join_contents(
                    ObjectId(index as u32),
                    condition,
                    ours,
                    theirs,
                ))),
                (Present(ours), other) => alone(ours, condition, other),
                (other, Present(theirs)) => alone(theirs, self.terms.not(condition), other),
                (Unborn, Ended) => Ended,
                _ => continue,
            };
            *first.objects.get_mut(index) = joined;
        }
    }
}
