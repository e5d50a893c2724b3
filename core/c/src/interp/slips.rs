//! Slips: the failures that a run goes on after, such as the use of an unset value.

use super::memory::{Mark, Owner};
use super::*;
use crate::ir::TypeId;

/// How many different slips of one run are kept.
const MOST_SLIPS: usize = 64;

impl Machine {
    /// In the order in which they were made.
    pub fn slips(&self, program: &Program) -> Vec<Slip> {
        let named = |(slip, offset): &(Slip, Option<u64>)| {
            let mut slip = slip.clone();
            let Some((var, offset)) = slip.variable.zip(*offset) else { return slip };
            let (types, mut name) = (&program.types, program[var].name.to_string());
            let cell = types.descend(program[var].ty, offset, &mut name);
            slip.failure.fault = match slip.failure.fault {
                own if cell.is_none() || program[var].is_temporary => own,
                Fault::UnsetInBlock if cell == Some(TypeId::CHAR) => Fault::UnsetInText { name },
                _ => Fault::Unset { name },
            };
            slip
        };
        self.slips.made.iter().map(named).collect()
    }

    pub fn has_slipped(&self, kind: CheckKind, span: Span) -> bool {
        self.slips
            .made
            .iter()
            .any(|(slip, _)| (slip.failure.kind, slip.failure.span) == (kind, span))
    }

    /// Notes that the check in hand has failed.
    pub(super) fn note_slip(&mut self, kind: CheckKind) {
        let (site, span, byte) = (self.position().site, self.span(), self.slips.unset_byte.take());
        if self.has_slipped(kind, span) || self.slips.made.len() == MOST_SLIPS {
            return;
        }
        let Some((fault, plain)) = self.code.faults.get(&site).cloned() else { return };
        let is_in_memory =
            plain.is_none() && matches!(fault, Fault::Unset { .. } | Fault::UnsetInBlock);
        let cell =
            byte.filter(|_| is_in_memory).and_then(|byte| match self.memory.object(byte)?.owner {
                Owner::Variable(var) => Some((var, u64::from(byte as u32))),
                _ => None,
            });
        let failure = Failure { kind, site, span, fault, is_checked: true };
        let variable = plain.or(cell.map(|cell| cell.0));
        self.slips.made.push((
            Slip { failure, variable, statement: self.statements },
            cell.map(|cell| cell.1),
        ));
    }

    pub(super) fn is_set(&mut self, pointer: u64, is_text: bool) -> bool {
        let bytes = self
            .memory
            .object(pointer)
            .and_then(|object| object.bytes.get(pointer as u32 as usize..).filter(|_| is_text));
        let length = bytes.unwrap_or_default().iter().take_while(|&&byte| byte != 0).count();
        let mut places = (0..=length as i64).map(|ahead| pointer::displace(pointer, ahead));
        let unset = places.find(|&place| !self.memory.is_set(place));
        self.slips.unset_byte = unset.or(self.slips.unset_byte);
        unset.is_none() || self.slips.has_lost_track
    }

    /// What only a failed read leaves unset is not reported. With no `size`, that is the rest of
    /// the object.
    pub(super) fn excuse(&mut self, pointer: u64, size: Option<u64>) {
        let is_tracked = !self.code.unset_origins.is_empty();
        let Some(object) = self.memory.object_mut(pointer).filter(|_| is_tracked) else { return };
        let marks = object.marks.iter_mut().skip(pointer as u32 as usize);
        for mark in marks.take(size.map_or(usize::MAX, |size| size as usize)) {
            if *mark == Mark::Unset {
                *mark = Mark::Plain;
            }
        }
        // Of a large object, the bytes that are yet to be made.
        object.is_zeroed |= size.is_none();
    }
}
