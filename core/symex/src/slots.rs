//! A state as a list of terms that can be read and replaced, so as to speak of any round of a loop.
//!
//! List the slots at the loop's head, [`Symex::set`] those that may change to fresh variables, run
//! the body, and [`Symex::get`] them all again. A slot that comes back as the same term is left
//! alone by the loop. Leave such slots unset, above all pointers' objects, which are costly.

use crate::data::{Contents, Unset};
use crate::{Gap, ObjectId, Pointer, State, Storage, Symex, Target, Value, limits};
use stepcheck_c::ir::{IntType, Program, Scalar, VarId};
use stepcheck_solver::Term;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// As C would write it; for a part of a pointer, the pointer's.
    pub name: String,
    /// How to read the term. `None` for an array.
    pub ty: Option<Scalar>,
    /// The variable that it is, or is a part of.
    pub var: Option<VarId>,
    pub part: Part,
    place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A number: a plain variable, or a scalar in a small object.
    Number,
    /// A pointer's offset, in elements of `size` bytes.
    Index { size: u64 },
    /// The number of the object that a pointer reaches.
    Object,
    /// All of an object, as an array by byte offset. Under the ideal model an object has two, of
    /// which the second holds the unbounded integers.
    Array,
    /// The index of some element of an object that has never been set.
    Unset,
    /// Whether a heap block has not been freed, and whether it is allocated.
    Lifetime,
    /// How many more reads will consume input.
    InputLeft,
    /// What is known of the next byte of input.
    NextByte,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Var(usize),
    Cell(ObjectId, i64, Scalar),
    Bits(ObjectId),
    Integers(ObjectId),
    Unset(ObjectId),
    Live(ObjectId),
    Allocated(ObjectId),
    Stream(usize),
}

impl Slot {
    /// Whether it is a plain variable of one call.
    pub fn is_local(&self, program: &Program) -> bool {
        matches!(self.place, Place::Var(_))
            && self.var.is_some_and(|var| program[var].owner.is_some())
    }
}

impl Symex {
    /// Everything that a run can change: statics, the locals of the innermost call that have
    /// values, objects, and input. A slot is good for any later state in the same call.
    pub fn slots(&self, state: &State) -> Vec<Slot> {
        let program = &*self.program;
        let count =
            Scalar::Int(IntType { bits: 64, signed: self.is_ideal(), ideal: self.is_ideal() });
        let mut slots = Vec::new();
        let locals = state.frames.last().map_or(&[][..], |frame| &program[frame.function].locals);
        for var in program.statics.iter().map(|item| item.var).chain(locals.iter().copied()) {
            if let (Some(ty), Some(value)) = (program[var].plain, self.var(state, var)) {
                let size = program
                    .types
                    .element(program[var].ty)
                    .and_then(|element| program.types.size(element));
                let place = Place::Var(self.position(state, var));
                let slot = Slot {
                    name: program[var].name.to_string(),
                    ty: Some(ty),
                    var: Some(var),
                    part: Part::Number,
                    place,
                };
                self.push_scalar(&mut slots, slot, value, size);
            }
        }
        state.objects().for_each(|object| self.push_object(&mut slots, state, object));
        let short = Scalar::Int(IntType { bits: 16, signed: false, ideal: false });
        let left = if self.settings.count_input { count } else { Scalar::Bool };
        for (index, ty) in [left, short, Scalar::Bool, Scalar::Bool].into_iter().enumerate() {
            let (name, part) = if index == 0 {
                ("input_left", Part::InputLeft)
            } else {
                ("next_byte", Part::NextByte)
            };
            slots.push(Slot {
                name: name.into(),
                ty: Some(ty),
                var: None,
                part,
                place: Place::Stream(index),
            });
        }
        self.raised.take();
        slots
    }

    fn push_scalar(
        &self,
        slots: &mut Vec<Slot>,
        slot: Slot,
        value: &Value,
        element_size: Option<u64>,
    ) {
        let Value::Pointer(pointer) = value else { return slots.push(slot) };
        let ty = Some(Scalar::Int(IntType { bits: 64, signed: true, ideal: true }));
        let size = element_size
            .filter(|&size| size > 0 && self.index(pointer, size).is_some())
            .unwrap_or(1);
        slots.extend([Part::Index { size }, Part::Object].map(|part| Slot {
            part,
            ty,
            ..slot.clone()
        }));
    }

    fn push_object(&self, slots: &mut Vec<Slot>, state: &State, id: ObjectId) {
        let (object, Some(contents)) = (self.object(id), state.contents(id)) else { return };
        let var = if let Storage::Var(var) = object.storage { Some(var) } else { None };
        let whole = |ty, part, place| Slot { name: self.object_name(id), ty, var, part, place };
        match object.storage {
            Storage::Constant(_) => return,
            Storage::Heap(_) => {
                slots.extend(
                    [Place::Live(id), Place::Allocated(id)]
                        .map(|place| whole(Some(Scalar::Bool), Part::Lifetime, place)),
                );
            }
            _ => {}
        }
        if self.program.tracks_unset() {
            let ty = Scalar::Int(IntType { bits: 32, signed: true, ideal: true });
            let name = format!("unset({})", self.object_name(id));
            slots.push(Slot { name, ..whole(Some(ty), Part::Unset, Place::Unset(id)) });
        }
        let is_array = |ty| var.is_none() || self.program.types.element(ty).is_some();
        let is_whole = self.settings.keeps_arrays_whole && object.ty.is_some_and(is_array);
        let Some(cells) = self.small_layout(id).filter(|cells| !is_whole || cells.len() == 1)
        else {
            slots.push(whole(None, Part::Array, Place::Bits(id)));
            return slots
                .extend(self.is_ideal().then(|| whole(None, Part::Array, Place::Integers(id))));
        };
        for (offset, ty) in cells {
            let slot = Slot {
                name: self.cell_name(id, offset).0,
                ..whole(Some(ty), Part::Number, Place::Cell(id, offset, ty))
            };
            self.push_scalar(slots, slot, &self.read(id, contents, offset, self.shape(ty)), None);
        }
    }

    /// Scalars that cover all of an object, padding too, if a few do.
    fn small_layout(&self, id: ObjectId) -> Option<Vec<(i64, Scalar)>> {
        let object = self.object(id);
        let (ty, size) = (object.ty?, self.terms.as_signed(object.size)?);
        let (mut cells, mut offset, mut scalars) = (Vec::new(), 0, 0);
        while i128::from(offset) < size {
            let fitting = self
                .scalar_at(ty, offset as u64)
                .filter(|&ty| i128::from(offset + i64::from(self.shape(ty).size)) <= size);
            let scalar =
                fitting.unwrap_or(Scalar::Int(IntType { bits: 8, signed: false, ideal: false }));
            cells.push((offset, scalar));
            offset += i64::from(self.shape(scalar).size);
            scalars += usize::from(fitting.is_some());
            if scalars > limits::SLOTS_PER_OBJECT || cells.len() > 4 * limits::SLOTS_PER_OBJECT {
                return None;
            }
        }
        Some(cells)
    }

    fn index(&self, pointer: &Pointer, size: u64) -> Option<Term> {
        self.quotient(self.by_target(pointer, |target| target.offset), size.into())
    }

    fn scalar(&self, state: &State, place: Place) -> Option<Value> {
        match place {
            Place::Var(position) => state.vars.get(position)?.clone(),
            Place::Cell(id, offset, ty) => {
                Some(self.read(id, state.contents(id)?, offset, self.shape(ty)))
            }
            _ => None,
        }
    }

    fn flushed<'a>(&self, state: &'a mut State, id: ObjectId) -> Option<&'a mut Contents> {
        let contents = state.contents_mut(id)?;
        self.flush(id, contents);
        Some(contents)
    }

    /// The term of a slot that is kept as one.
    fn term_mut<'a>(&self, state: &'a mut State, place: Place) -> Option<&'a mut Term> {
        match place {
            Place::Var(_) | Place::Cell(..) => None,
            Place::Bits(id) => Some(&mut self.flushed(state, id)?.background.bits),
            Place::Integers(id) => self.flushed(state, id)?.background.integers.as_mut(),
            Place::Unset(id) => Some(&mut state.contents_mut(id)?.unset.index),
            Place::Live(id) => Some(&mut state.contents_mut(id)?.live),
            Place::Allocated(id) => Some(&mut state.contents_mut(id)?.allocated),
            Place::Stream(index) => state.stream.parts().into_iter().nth(index),
        }
    }

    /// What a slot holds. If it has ceased to exist, that is a fresh variable.
    pub fn get(&self, state: &mut State, slot: &Slot) -> Term {
        let held = match (slot.part, self.scalar(state, slot.place)) {
            (Part::Index { size }, Some(value)) => {
                let index = self.index(value.pointer(), size);
                self.raise(Gap::UnknownObject, index.is_none().into());
                index
            }
            (Part::Object, Some(value)) => Some(self.object_number(value.pointer())),
            (_, Some(value)) => Some(value.term()),
            (part, None) => self
                .term_mut(state, slot.place)
                .copied()
                .or((part == Part::Lifetime).then_some(Term::FALSE)),
        };
        self.settle_gaps(state);
        held.unwrap_or_else(|| {
            self.terms.var(match slot.place {
                Place::Bits(id) => self.terms.sort(self.object(id).initial.bits),
                Place::Integers(_) => {
                    stepcheck_solver::Sort::array(self.offset_sort(), self.offset_sort())
                }
                _ => self.sort(slot.ty.unwrap_or(Scalar::Bool)),
            })
        })
    }

    pub fn set(&self, state: &mut State, slot: &Slot, term: Term) {
        self.has_set_slots.set(true);
        let terms = &*self.terms;
        let value = match (slot.part, self.scalar(state, slot.place)) {
            (Part::Number, _) => Some(term.into()),
            (Part::Index { size }, Some(old)) => {
                let offset = terms.mul(term, self.offset(size as i64));
                Some(
                    Pointer::of(
                        old.pointer().targets().iter().map(|&target| Target { offset, ..target }),
                    )
                    .into(),
                )
            }
            (Part::Object, Some(old)) => Some(self.retarget(state, old.pointer(), term).into()),
            _ => None,
        };
        match (slot.place, value) {
            (Place::Var(position), Some(value)) => *state.vars.get_mut(position) = Some(value),
            (Place::Cell(id, offset, ty), Some(value)) => {
                self.replace(
                    state,
                    &Pointer::to(id, self.offset(offset)),
                    self.shape(ty).size,
                    &value,
                    Term::TRUE,
                );
            }
            (Place::Unset(id), _) => {
                let unset = Unset { index: term, surely_set: Default::default() };
                state.contents_mut(id).into_iter().for_each(|own| own.unset = unset.clone());
            }
            (place, _) => {
                if let Place::Bits(id) = place {
                    self.object(id).holds_addresses.set(true);
                }
                self.term_mut(state, place).into_iter().for_each(|held| *held = term);
            }
        }
        self.settle_gaps(state);
    }

    /// The pointer with the same offset into the object numbered `number`.
    fn retarget(&self, state: &State, pointer: &Pointer, number: Term) -> Pointer {
        let terms = &*self.terms;
        let offset = self.by_target(pointer, |target| target.offset);
        let functions =
            self.program.function_ids().filter(|&function| self.program[function].address_taken);
        let known = [ObjectId::NONE]
            .into_iter()
            .chain(functions.map(ObjectId::of_function))
            .chain(state.objects());
        let mut targets: Vec<Target> = known
            .map(|object| Target {
                object,
                when: terms.eq(number, self.offset(object.0.into())),
                offset,
            })
            .collect();
        let when = terms.not(terms.any(targets.iter().map(|target| target.when)));
        targets.insert(1, Target { object: ObjectId::UNKNOWN, when, offset });
        Pointer::of(targets)
    }
}
