//! Loads and stores. A pointer is resolved into its objects, and an unknown offset into the cells
//! that it may hit. Each access follows a check, so targets outside any object are left out.

use crate::data::{Class, Contents, Shape};
use crate::{ObjectId, Pointer, State, Symex, Target, Value, Written, limits};
use stepcheck_solver::{Sort, Term};

impl Symex {
    pub(crate) fn load(&self, state: &State, pointer: &Pointer, shape: Shape) -> Value {
        let cases = pointer.targets().iter().filter_map(|target| {
            Some((
                target.when,
                self.load_from(target.object, state.contents(target.object)?, target.offset, shape),
            ))
        });
        self.one_of(cases).unwrap_or_else(|| match shape.class {
            Class::Pointer => Pointer::to(ObjectId::NONE, self.offset(0)).into(),
            Class::Ideal => self.terms.int(0).into(),
            Class::Bits => self.terms.number(Sort::Bits(8 * shape.size), 0).into(),
        })
    }

    /// The value whose condition holds, given that exactly one does.
    fn one_of(&self, mut cases: impl Iterator<Item = (Term, Value)>) -> Option<Value> {
        let (when, first) = cases.next()?;
        let Value::Pointer(_) = first else {
            return Some(cases.fold(first, |rest, (when, value)| self.choose(when, &value, &rest)));
        };
        // Pointers are gathered by object, which takes fewer terms than choosing pair by pair.
        let cases: Vec<(Term, Value)> = [(when, first)].into_iter().chain(cases).collect();
        if cases.iter().all(|(_, value)| *value == cases[0].1) {
            return Some(cases[0].1.clone());
        }
        let terms = &*self.terms;
        let mut targets: Vec<Target> = Vec::new();
        for (when, value) in &cases {
            targets.extend(
                value
                    .pointer()
                    .targets()
                    .iter()
                    .map(|target| Target { when: terms.and(*when, target.when), ..*target }),
            );
        }
        targets.sort_by_key(|target| target.object);
        targets.dedup_by(|next, kept| {
            let same = next.object == kept.object;
            if same {
                (kept.when, kept.offset) = (
                    terms.or(kept.when, next.when),
                    terms.ite(next.when, next.offset, kept.offset),
                );
            }
            same
        });
        Some(Pointer::of(targets).into())
    }

    /// Bounds on the offset of a valid access of `size` bytes.
    fn reach(&self, object: ObjectId, offset: Term, size: u8) -> (i64, i64) {
        let room = self.greatest(self.object(object).size) as i64 - i64::from(size);
        if self.is_ideal() {
            return (0, room);
        }
        let facts = self.terms.facts(offset);
        (facts.min.max(0), facts.max.min(room))
    }

    /// An upper bound on a size.
    pub(crate) fn greatest(&self, size: Term) -> u64 {
        let most = match self.terms.as_signed(size) {
            Some(size) if self.is_ideal() => size.clamp(0, u64::MAX.into()) as u64,
            None if self.is_ideal() => u64::MAX,
            _ => self.terms.facts(size).umax,
        };
        most.min(i64::MAX as u64 - 16)
    }

    /// An upper bound on the size of any object that a pointer may lead into.
    pub(crate) fn most_room(&self, pointer: &Pointer) -> u64 {
        let sizes = pointer.targets().iter().map(|target| self.object(target.object).size);
        sizes.map(|size| self.greatest(size)).max().unwrap_or(0)
    }

    fn known_offset(&self, offset: Term) -> Option<i64> {
        let stride = self.stride(offset);
        (stride.step == 0).then_some(stride.phase as i64)
    }

    /// How many offsets an access may have.
    fn place_count(&self, offset: Term, (least, most): (i64, i64)) -> u64 {
        let (stride, first) = (self.stride(offset), self.stride(offset).within(least, most).next());
        first.map_or(0, |first| (most - first) as u64 / stride.step.max(1) as u64 + 1)
    }

    fn load_from(
        &self,
        object: ObjectId,
        contents: &Contents,
        offset: Term,
        shape: Shape,
    ) -> Value {
        if let Some(offset) = self.known_offset(offset) {
            return self.read(object, contents, offset, shape);
        }
        let (stride, (least, most), size) =
            (self.stride(offset), self.reach(object, offset, shape.size), i64::from(shape.size));
        let mut places: Vec<i64> = Vec::new();
        for (start, cell) in contents.overlapping(least, most.saturating_add(size)) {
            places.extend(
                stride.within(
                    least.max(start - size + 1),
                    most.min(start + i64::from(cell.size) - 1),
                ),
            );
        }
        places.sort_unstable();
        places.dedup();
        let covered =
            !places.is_empty() && places.len() as u64 == self.place_count(offset, (least, most));
        let is_at = |place| self.terms.eq(offset, self.offset(place));
        let elsewhere = (!covered).then(|| {
            let missed = if shape.class == Class::Pointer {
                self.terms.any(places.iter().map(|&place| is_at(place)))
            } else {
                Term::FALSE
            };
            (
                self.terms.not(missed),
                self.read_background(object, contents.background, offset, shape),
            )
        });
        let hits = places
            .iter()
            .rev()
            .map(|&place| (is_at(place), self.read(object, contents, place, shape)));
        self.one_of(elsewhere.into_iter().chain(hits))
            .expect("a load has a place or the background")
    }

    /// Stores `value` if `when` holds.
    pub(crate) fn store(
        &self,
        state: &mut State,
        pointer: &Pointer,
        size: u8,
        value: &Value,
        when: Term,
    ) {
        self.replace(state, pointer, size, value, when);
        if self.program.tracks_unset() {
            self.mark_set(state, pointer, Some(self.offset(size.into())), when);
        }
    }

    /// As [`Self::store`], but what was unset stays so.
    pub(crate) fn replace(
        &self,
        state: &mut State,
        pointer: &Pointer,
        size: u8,
        value: &Value,
        when: Term,
    ) {
        let targets = self.present_targets(state, pointer);
        for target in &targets {
            // Where the store happens at all, a lone target that has contents is the one.
            let when = if targets.len() == 1 { when } else { self.terms.and(when, target.when) };
            if let Some(contents) =
                state.contents_mut(target.object).filter(|_| when != Term::FALSE)
            {
                self.store_in(contents, Target { when, ..*target }, size, value);
                let most = &self.object(target.object).pages;
                let more = contents.cells.count().saturating_sub(most.get().max(1));
                most.update(|most| most.max(contents.cells.count()));
                self.page_count.update(|count| count + more);
            }
        }
    }

    fn store_in(
        &self,
        contents: &mut Contents,
        Target { object, when, offset }: Target,
        size: u8,
        value: &Value,
    ) {
        let (shape, reach) = (self.shape_of(size, value), self.reach(object, offset, size));
        let mut write_if = |when: Term, place: i64| match when {
            Term::FALSE => {}
            Term::TRUE => self.write(object, contents, place, size, value.clone()),
            _ => {
                let old = self.read(object, contents, place, shape);
                self.write(object, contents, place, size, self.choose(when, value, &old));
            }
        };
        let is_whole = || {
            let types = &self.program.types;
            let element = || types.scalar(types.element(self.object(object).ty?)?)?.int();
            self.settings.keeps_arrays_whole && element().is_some()
        };
        if let Some(place) = self.known_offset(offset) {
            let inside = (0..=reach.1).contains(&place);
            write_if(self.terms.and(when, inside.into()), place);
        } else if self.place_count(offset, reach) <= limits::CELLS_PER_WRITE && !is_whole() {
            for place in self.stride(offset).within(reach.0, reach.1) {
                write_if(self.terms.and(when, self.terms.eq(offset, self.offset(place))), place);
            }
        } else {
            self.flush(object, contents);
            let mut background = contents.background;
            self.write_background(object, &mut background, offset, size, value);
            contents.background = background.join(&self.terms, when, contents.background);
            contents.background.bits =
                self.record(Written::Object(object), contents.background.bits.into()).term();
        }
    }
}
