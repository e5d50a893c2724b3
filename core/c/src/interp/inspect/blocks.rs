//! The types of heap blocks. C gives a block none, so it is shown as what it is used for.
//!
//! Most blocks are converted to a pointer type as they are made. One from `realloc`, or from the
//! program's own wrapper of `malloc`, takes its type from the block that it was copied from, or
//! else from a pointer that leads to it.

use super::super::memory::Memory;
use super::*;
use crate::ir::{Length, Type};

/// The search looks at no more cells than this.
const MOST_CELLS: usize = 20_000;

impl Memory {
    /// Called when bytes are copied from the start of one object to the start of another.
    pub(in crate::interp) fn inherit_type(&mut self, to: u64, from: u64) {
        if (to | from) as u32 == 0
            && let Some(&Object { owner: Owner::Heap { element: known, .. }, .. }) =
                self.object(from)
            && let Some(Object { owner: Owner::Heap { element, .. }, .. }) = self.object_mut(to)
        {
            *element = element.or(known);
        }
    }
}

impl Inspector<'_> {
    /// Follows the pointers from the variables in view, and notes the types that they point to.
    pub(super) fn infer_types(&mut self) {
        let (program, now) = (self.program, self.now);
        let is_untyped = |object: &Object| {
            matches!(
                object.owner,
                Owner::Heap { element: None, .. } | Owner::Alloca { element: None }
            )
        };
        if !self.blocks.iter().any(|block| is_untyped(block)) {
            return;
        }
        let frames = now.frames.iter().rev().take(MOST_CALLS).chain(now.frames.iter().take(2));
        let locals = frames
            .flat_map(|&frame| program[frame.function].locals.iter().map(move |&var| (frame, var)));
        let statics = program.statics.iter().map(|each| (now.frame(), each.var));
        let mut ahead = std::collections::VecDeque::new();
        for (frame, var) in locals.chain(statics).filter(|&(_, var)| !program[var].is_temporary) {
            let Some(held) = now.held(frame, var) else { continue };
            match (program[var].plain, &program.types[program[var].ty]) {
                (Some(_), &Type::Pointer(target)) => ahead.push_back(Lead::Pointer(held, target)),
                (None, _) => ahead.push_back(Lead::Cell(held, program[var].ty)),
                _ => {}
            }
        }
        let (types, mut room) = (&program.types, MOST_CELLS);
        let mut seen = rustc_hash::FxHashSet::default();
        let row = |start: u64, element: TypeId, count: u64| {
            let size = types.size(element).unwrap_or(0);
            let holds_pointers = !matches!(types.scalar(types.innermost(element)), Some(ty) if ty != Scalar::Pointer);
            (0..if holds_pointers { count } else { 0 }).map(move |index| {
                Lead::Cell(pointer::displace(start, (index * size) as i64), element)
            })
        };
        while let Some(lead) = ahead.pop_front() {
            let queued = ahead.len();
            match lead {
                Lead::Pointer(pointer, target) => {
                    let size =
                        types.size(target).filter(|&size| size > 0 && target != TypeId::VOID);
                    let Some((object, size)) = now.memory.object(pointer).zip(size) else {
                        continue;
                    };
                    if pointer as u32 == 0 && size <= object.size && seen.insert(object.id) {
                        if is_untyped(object) {
                            self.inferred.insert(object.id, target);
                        }
                        ahead.extend(row(pointer, target, object.size / size).take(room));
                    }
                }
                Lead::Cell(address, ty) => match types[ty] {
                    Type::Pointer(target) => ahead.extend(
                        now.peek(address, Scalar::Pointer)
                            .map(|pointer| Lead::Pointer(pointer, target)),
                    ),
                    Type::Array(element, Length::Fixed(count)) => {
                        ahead.extend(row(address, element, count).take(room))
                    }
                    Type::Record(id) if !types[id].is_union => {
                        let fields = types[id].fields.iter().take(room);
                        ahead.extend(fields.map(|field| {
                            Lead::Cell(pointer::displace(address, field.offset as i64), field.ty)
                        }));
                    }
                    _ => {}
                },
            }
            room = room.saturating_sub(ahead.len() - queued);
        }
    }
}

enum Lead {
    /// A pointer's value, and the type that it points to.
    Pointer(u64, TypeId),
    /// An address, and the type of what is stored there.
    Cell(u64, TypeId),
}
