//! Objects with lifetimes.
//!
//! A large object's bytes are only made as far as they are touched, so an array of any size can
//! be declared.

use super::Stopping;
use super::fail;
use super::pointer::{LOST, NARROW_START, NARROW_STRIDE, SLOTS, displace, split};
use crate::ir::{CheckKind, FunctionId, Site, TypeId, VarId};
use crate::limits;
use std::{collections::BTreeMap, ops::Range};
use stepcheck_protocol::Span;
use stepcheck_protocol::c::{Fault, Limit};

const EAGER_BYTES: u64 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub id: u32,
    /// For a block, how many had been made when it was.
    pub number: u32,
    pub is_live: bool,
    pub is_writable: bool,
    pub is_zeroed: bool,
    pub size: u64,
    pub owner: Owner,
    pub bytes: Vec<u8>,
    /// One for each byte, if the memory keeps them.
    pub marks: Vec<Mark>,
    /// By offset, the registers that their bytes cannot hold.
    pub wide: BTreeMap<usize, u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Function(FunctionId),
    Variable(VarId),
    Alloca { element: Option<TypeId> },
    Heap { site: Site, span: Span, element: Option<TypeId> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Unset,
    Plain,
    /// Part of an ideal integer, which has no bytes to speak of.
    Ideal,
    /// Part of a pointer that is not null.
    Pointer,
}

#[derive(Clone, Default)]
pub struct Memory {
    objects: Vec<Object>,
    /// Slots to use again: the stack's, then the heap's. A slot never changes sides.
    spare: [Vec<u32>; 2],
    bytes: usize,
    blocks_made: u32,
    pub keeps_marks: bool,
}

impl Memory {
    pub fn new(keeps_marks: bool) -> Self {
        Self { keeps_marks, ..Self::default() }
    }

    pub fn widened(&self, address: u32) -> u64 {
        let slot = address.checked_sub(NARROW_START).map(|past| (past / NARROW_STRIDE) as usize);
        let object = slot.and_then(|slot| self.objects.get(slot));
        object.map_or(address.into(), |object| {
            u64::from(object.id) << 32 | u64::from(address % NARROW_STRIDE)
        })
    }

    pub fn allocate(&mut self, size: u64, owner: Owner, is_zeroed: bool) -> Stopping<u64> {
        let slot = match self.spare[usize::from(matches!(owner, Owner::Heap { .. }))].pop() {
            Some(slot) => slot as usize,
            None if self.objects.len() >= limits::LIVE_OBJECTS => {
                return Err(Limit::Memory.into());
            }
            None => {
                let (id, (bytes, marks, wide)) = (self.objects.len() as u32, Default::default());
                self.objects.push(Object {
                    id,
                    number: 0,
                    is_live: true,
                    is_writable: true,
                    is_zeroed,
                    size,
                    owner,
                    bytes,
                    marks,
                    wide,
                });
                id as usize
            }
        };
        let object = &mut self.objects[slot];
        (object.id, object.is_live, object.is_zeroed) = (object.id + SLOTS, true, is_zeroed);
        (object.size, object.owner) = (size, owner);
        if matches!(owner, Owner::Heap { .. } | Owner::Alloca { .. }) {
            self.blocks_made = self.blocks_made.wrapping_add(1);
            object.number = self.blocks_made;
        }
        let address = u64::from(object.id) << 32;
        self.grow(slot, size.min(EAGER_BYTES))?;
        Ok(address)
    }

    fn grow(&mut self, slot: usize, length: u64) -> Stopping<()> {
        let object = &mut self.objects[slot];
        let total = (self.bytes - object.bytes.len()) as u64 + length;
        if total << u8::from(self.keeps_marks) > limits::MEMORY_BYTES as u64 {
            return Err(Limit::Memory.into());
        }
        self.bytes = total as usize;
        object.bytes.resize(length as usize, 0);
        if self.keeps_marks {
            object
                .marks
                .resize(length as usize, if object.is_zeroed { Mark::Plain } else { Mark::Unset });
        }
        Ok(())
    }

    /// Does nothing if there is no such object.
    pub fn release(&mut self, pointer: u64) {
        let Some(object) = self.object_mut(pointer) else { return };
        let (id, length, is_heap) =
            (object.id, object.bytes.len(), matches!(object.owner, Owner::Heap { .. }));
        (object.is_live, object.size) = (false, 0);
        object.bytes.clear();
        object.marks.clear();
        object.wide.clear();
        if length > 64 {
            (object.bytes, object.marks) = Default::default();
        }
        self.bytes -= length;
        if id < u32::MAX - 2 * SLOTS {
            self.spare[usize::from(is_heap)].push(id % SLOTS);
        }
    }

    pub fn live(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| object.is_live)
    }

    #[inline(always)]
    pub fn object(&self, pointer: u64) -> Option<&Object> {
        let id = split(pointer).0;
        self.objects.get((id % SLOTS) as usize).filter(|object| object.id == id && object.is_live)
    }

    pub fn object_mut(&mut self, pointer: u64) -> Option<&mut Object> {
        let id = split(pointer).0;
        self.objects
            .get_mut((id % SLOTS) as usize)
            .filter(|object| object.id == id && object.is_live)
    }

    pub fn function(&self, pointer: u64) -> Option<FunctionId> {
        match self.object(pointer)?.owner {
            Owner::Function(function) if split(pointer).1 == 0 => Some(function),
            _ => None,
        }
    }

    /// The text of the string literal that a pointer points into, if it does.
    pub fn literal(&self, pointer: u64, literals: &[VarId]) -> Option<&[u8]> {
        let object = self.object(pointer)?;
        matches!(object.owner, Owner::Variable(var) if literals.binary_search(&var).is_ok())
            .then_some(&object.bytes)
    }

    /// The bytes at `pointer + index * stride`, if they have been made and the access is valid.
    #[inline(always)]
    pub fn chunk<const N: usize>(
        &mut self,
        pointer: u64,
        index: u64,
        stride: i32,
        write: bool,
    ) -> Option<&mut [u8; N]> {
        let (id, offset) = split(pointer);
        let offset = (index as i64).checked_mul(stride.into())?.wrapping_add(offset);
        let object = self.objects.get_mut((id % SLOTS) as usize)?;
        let is_allowed = object.id == id && (object.is_writable || !write);
        let start = usize::try_from(offset as u64).ok().filter(|_| is_allowed)?;
        let bytes = object.bytes.get_mut(start..)?.first_chunk_mut()?;
        if write && let Some(marks) = object.marks.get_mut(start..start + N) {
            marks.fill(Mark::Plain);
        }
        Some(bytes)
    }

    /// Whether the byte at a pointer has been given a value. True outside any object.
    #[inline(always)]
    pub fn is_set(&self, pointer: u64) -> bool {
        self.object(pointer).is_none_or(|object| match object.marks.get(pointer as u32 as usize) {
            Some(&mark) => mark != Mark::Unset,
            None => object.is_zeroed || u64::from(pointer as u32) >= object.size,
        })
    }

    #[inline(always)]
    pub fn is_valid(&self, pointer: u64, size: u64, write: bool) -> bool {
        let holds = |object: &Object| {
            let room = u64::try_from(split(pointer).1)
                .ok()
                .and_then(|offset| object.size.checked_sub(offset));
            room.is_some_and(|room| size <= room) && (object.is_writable || !write)
        };
        self.object(pointer).is_some_and(holds) || size == 0
    }

    pub fn require(&self, pointer: u64, size: u64, write: bool, kind: CheckKind) -> Stopping<()> {
        if self.is_valid(pointer, size, write) {
            return Ok(());
        }
        let (id, offset) = split(pointer);
        fail(
            kind,
            match (self.object(pointer), self.former_owner(id)) {
                (Some(object), _) if offset == LOST && object.size >> 31 > 0 => {
                    return Err(Limit::Memory.into());
                }
                (Some(_), _) if self.is_valid(pointer, size, false) => Fault::ReadOnly,
                (Some(object), _) => {
                    Fault::OutsideObject { offset, bytes: size, size: object.size }
                }
                (None, Some(Owner::Heap { .. })) => Fault::UseAfterFree,
                (None, Some(_)) => Fault::OutOfScope,
                (None, None) if pointer < 4096 => Fault::NullPointer,
                (None, None) => Fault::InvalidAccess,
            },
        )
    }

    fn former_owner(&self, id: u32) -> Option<Owner> {
        self.objects
            .get((id % SLOTS) as usize)
            .filter(|object| (SLOTS..=object.id).contains(&id))
            .map(|object| object.owner)
    }

    /// Why `free` may not be given a pointer.
    pub fn free_fault(&self, pointer: u64) -> Option<Fault> {
        let (id, offset) = split(pointer);
        match self.former_owner(id) {
            Some(Owner::Heap { .. }) if offset == 0 => {
                self.object(pointer).is_none().then_some(Fault::DoubleFree)
            }
            _ => (pointer != 0).then_some(Fault::InvalidFree),
        }
    }

    /// Checks an access, and makes its bytes.
    pub fn reach(
        &mut self,
        pointer: u64,
        size: u64,
        write: bool,
    ) -> Stopping<(&mut Object, Range<usize>)> {
        self.require(pointer, size.max(1), write, CheckKind::Library)?;
        let (id, offset) = split(pointer);
        let (slot, end) = ((id % SLOTS) as usize, (offset as u64).saturating_add(size));
        let object = &self.objects[slot];
        if end > object.bytes.len() as u64 {
            self.grow(slot, end.saturating_add(EAGER_BYTES).min(object.size).min(1 << 40))?;
        }
        Ok((&mut self.objects[slot], offset as usize..end as usize))
    }

    pub fn write(&mut self, pointer: u64, bytes: &[u8], mark: Mark) -> Stopping<()> {
        if !bytes.is_empty() {
            let (object, range) = self.reach(pointer, bytes.len() as u64, true)?;
            object.bytes[range.clone()].copy_from_slice(bytes);
            object.mark(range, mark);
        }
        Ok(())
    }

    pub fn copy(&mut self, to: u64, from: u64, size: u64) -> Stopping<()> {
        let (source, range) = self.reach(from, size, false)?;
        let bytes = source.bytes[range.clone()].to_vec();
        let marks = source.marks.get(range.clone()).unwrap_or_default().to_vec();
        let wide: Vec<_> = source
            .wide
            .range(range.clone())
            .map(|(at, &register)| (at - range.start, register))
            .collect();
        self.write(to, &bytes, Mark::Plain)?;
        if self.keeps_marks {
            let (target, range) = self.reach(to, size, true)?;
            target.wide.extend(wide.into_iter().map(|(at, register)| (range.start + at, register)));
            target.marks[range].copy_from_slice(&marks);
        }
        Ok(())
    }

    /// The text at a pointer, up to a NUL or `most` bytes.
    pub fn text(&self, pointer: u64, most: usize) -> Stopping<&[u8]> {
        let bytes = self
            .object(pointer)
            .and_then(|object| object.bytes.get(pointer as u32 as usize..))
            .unwrap_or_default();
        let length = bytes.iter().take(most).take_while(|&&byte| byte != 0).count();
        self.require(
            displace(pointer, length as i64),
            u64::from(length < most),
            false,
            CheckKind::Library,
        )?;
        Ok(&bytes[..length])
    }

    pub fn weight(&self) -> usize {
        2 * self.bytes + size_of::<Object>() * self.objects.len()
    }
}

impl Object {
    pub fn mark(&mut self, range: Range<usize>, mark: Mark) {
        if let Some(marks) = self.marks.get_mut(range.clone()) {
            marks.fill(mark);
            self.wide.extract_if(range, |_, _| true).for_each(drop);
        }
    }
}
