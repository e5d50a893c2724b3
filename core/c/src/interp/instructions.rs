//! Typed access to memory, the start of a run, and the instructions that are not operations.

use super::code::Instruction;
use super::memory::{Mark, Owner};
use super::*;
use crate::ir::{InstrKind, Origin, Region};
use stepcheck_protocol::c::{Cell, Check};

impl Machine {
    /// Makes the static objects, runs the code that fills them in, and enters the program.
    pub(super) fn start(&mut self, program: &Program) -> Stopping<()> {
        for function in program.function_ids() {
            self.memory.allocate(0, Owner::Function(function), true)?;
        }
        for each in &program.statics {
            let var = &program[each.var];
            match (self.code.homes[each.var.index()], var.plain, each.arbitrary) {
                (Home::Static(index), Some(ty), Some(site)) => {
                    self.statics[index as usize] = self.arbitrary(site, ty)?
                }
                (Home::Object(_), ..) => {
                    let size = program.types.size(var.ty).unwrap_or(0);
                    let address =
                        self.new_object(size, Owner::Variable(each.var), each.arbitrary)?;
                    self.memory.write(address, &each.bytes, Mark::Plain)?;
                }
                _ => {}
            }
        }
        if self.code.start_length > 1 {
            self.execute::<true>(u64::MAX)?;
        }
        for each in program.statics.iter().filter(|each| each.read_only) {
            if let Home::Object(address) = self.code.homes[each.var.index()] {
                self.memory
                    .object_mut(address)
                    .into_iter()
                    .for_each(|object| object.is_writable = false);
            }
        }
        let entry = &self.code.functions[program.entry.index()];
        (self.next, self.registers) = (entry.start, entry.template.clone());
        Ok(())
    }

    fn witnessed(&mut self, site: Site) -> i128 {
        let choices = self.settings.witness.values.get(&site);
        let number =
            choices.and_then(|choices| choices.take(self.cursors.entry(site).or_default()));
        number.copied().unwrap_or(0)
    }

    fn arbitrary(&mut self, site: Site, ty: Scalar) -> Stopping<u64> {
        let number = self.witnessed(site);
        self.chosen(number, ty)
    }

    /// An object is zeroed, unless its contents are chosen at some site.
    fn new_object(&mut self, size: u64, owner: Owner, chosen_at: Option<Site>) -> Stopping<u64> {
        // Where unset bytes are looked for, those of an input such as an array parameter are not.
        let origins = &self.code.unset_origins;
        let is_tracked = chosen_at.is_some_and(|site| origins.contains(&site));
        let is_set = chosen_at.is_none() || !is_tracked && !origins.is_empty();
        let address = self.memory.allocate(size, owner, is_set)?;
        let mark = if is_tracked { Mark::Unset } else { Mark::Plain };
        let Some(site) = chosen_at.filter(|site| self.settings.witness.contents.contains_key(site))
        else {
            return Ok(address);
        };
        let cells = self.settings.witness.contents[&site]
            .take(self.cursors.entry(site).or_default())
            .cloned();
        for Cell { offset, size: bytes, value } in cells.into_iter().flatten() {
            if (1..=8).contains(&bytes) && offset.saturating_add(bytes.into()) <= size {
                let pointer = pointer::displace(address, offset as i64);
                let int = crate::ir::IntType { bits: 8 * bytes, signed: true, ideal: true };
                // Its type is not known yet, so both its low bytes and its whole value are kept.
                self.memory.write(pointer, &value.to_le_bytes()[..bytes.into()], mark)?;
                if self.code.is_ideal(int) && int.wrap(value) != value {
                    let register = self.chosen(value, Scalar::Int(int))?;
                    self.memory.reach(pointer, 1, true)?.0.wide.insert(offset as usize, register);
                }
            }
        }
        Ok(address)
    }

    fn mark_of(&self, ty: Scalar) -> Mark {
        match ty {
            Scalar::Int(int) if self.code.is_ideal(int) => Mark::Ideal,
            Scalar::Pointer => Mark::Pointer,
            _ => Mark::Plain,
        }
    }

    /// Reads without making bytes. `None` if the access is invalid or means nothing.
    pub(super) fn peek(&self, pointer: u64, ty: Scalar) -> Option<u64> {
        let (size, mark) = (self.code.types.scalar_size(ty) as usize, self.mark_of(ty));
        let object = self
            .memory
            .object(pointer)
            .filter(|_| self.memory.is_valid(pointer, size as u64, false))?;
        let start = pointer as u32 as usize;
        let marks = object.marks.get(start..start + size).unwrap_or_default();
        if marks.contains(&Mark::Ideal)
            && marks.iter().any(|&each| each != Mark::Ideal || mark != Mark::Ideal)
        {
            return None;
        } else if mark != Mark::Plain
            && marks.windows(2).all(|pair| pair[0] == pair[1])
            && let Some(&wide) = object.wide.get(&start)
            && (mark == Mark::Pointer) == marks.contains(&Mark::Pointer)
        {
            return Some(wide);
        }
        let mut bytes = [0; 8];
        bytes
            .iter_mut()
            .zip(object.bytes.get(start..).unwrap_or_default())
            .take(size)
            .for_each(|(to, &byte)| *to = byte);
        let bits = u64::from_le_bytes(bytes);
        match ty {
            Scalar::Int(int) => Some(wrapping::wrap(bits, 64 - int.bits, int.signed)),
            Scalar::F32 => Some(f64::from(f32::from_bits(bits as u32)).to_bits()),
            Scalar::Pointer if size == 4 => Some(self.memory.widened(bits as u32)),
            _ => Some(bits),
        }
    }

    /// Whether a read takes some bytes of a pointer, other than as one whole pointer.
    fn exposes_address(&self, pointer: u64, ty: Scalar) -> bool {
        let (types, start) = (&self.code.types, pointer as u32 as usize);
        let size = types.scalar_size(ty) as usize;
        let marks = self.memory.object(pointer).and_then(|object| object.marks.get(start..));
        let marks = marks.unwrap_or_default().iter().take(size);
        let taken = marks.filter(|&&mark| mark == Mark::Pointer).count();
        taken > 0 && (taken < size || ty != Scalar::Pointer)
    }

    pub(super) fn load(&mut self, pointer: u64, ty: Scalar) -> Stopping<u64> {
        self.has_used_address |= self.exposes_address(pointer, ty);
        if let Some(value) = self.peek(pointer, ty) {
            return Ok(value);
        }
        self.memory.require(pointer, self.code.types.scalar_size(ty), false, CheckKind::Library)?;
        Err(Limit::BytesOfIdealInteger.into())
    }

    pub(super) fn store(&mut self, pointer: u64, register: u64, ty: Scalar) -> Stopping<()> {
        let size = self.code.types.scalar_size(ty) as u8;
        let is_null = ty == Scalar::Pointer && register == 0;
        let mark = if is_null { Mark::Plain } else { self.mark_of(ty) };
        let bits = match ty {
            Scalar::F32 => (f64::from_bits(register) as f32).to_bits().into(),
            Scalar::Pointer if size == 4 => pointer::narrowed(register).into(),
            _ => register,
        };
        self.memory.write(pointer, &bits.to_le_bytes()[..size.into()], mark)?;
        if mark == Mark::Pointer && size == 4
            || mark == Mark::Ideal && wrapping::wrap(bits, 64 - 8 * size, true) != register
        {
            self.memory.reach(pointer, 1, true)?.0.wide.insert(pointer as u32 as usize, register);
        }
        Ok(())
    }

    /// Gives the fuel that it took.
    pub(super) fn instruction(&mut self, instruction: &Instruction) -> Stopping<u64> {
        let Instruction { kind, site, operands, written } = instruction;
        let [first, second, third] =
            [0, 1, 2].map(|index| operands.get(index).map_or(0, |operand| self.get(operand.0)));
        let chosen_at = |zeroed: bool| (!zeroed).then_some(*site);
        let mut bytes = 0;
        let result = match *kind {
            InstrKind::Havoc { ref origin, .. } if let Some(source) = origin.world() => {
                let ty = written[0].1;
                let most = ty.int().map_or(0, |int| int.max());
                let usual = self.usual.as_mut().map(|usual| usual.choose(source.0) & most);
                let number = usual.unwrap_or_else(|| self.witnessed(*site));
                self.consult(*site, source, number);
                self.slips.has_lost_track |= kind.effects().is_unknown;
                Some(self.chosen(number, ty)?)
            }
            // gcc's code leaves the latest call's result in place, on which much homework relies.
            InstrKind::Havoc { origin: Origin::MissingReturn, .. } if self.usual.is_some() => {
                match written[0].1 {
                    ty @ Scalar::Int(_) => Some(self.chosen((self.returned as i64).into(), ty)?),
                    _ => Some(self.returned),
                }
            }
            InstrKind::Havoc { .. } => Some(self.arbitrary(*site, written[0].1)?),
            InstrKind::Assume(_) if first == 0 => return Err(Stop::End(Outcome::Dropped).into()),
            // The arguments of a variadic call keep their address, so that a state can come back.
            InstrKind::Declare { var, zeroed: true, .. }
                if let Home::Local(_, register) = self.code.homes[var.index()]
                    && let Some(object) = self.memory.object_mut(self.get(register))
                    && object.is_zeroed
                    && object.size == first =>
            {
                object.bytes.fill(0);
                object.mark(0..object.bytes.len(), Mark::Plain);
                bytes = first;
                None
            }
            InstrKind::Declare { var, .. } | InstrKind::Release(var) => {
                if let Home::Local(_, register) = self.code.homes[var.index()] {
                    self.memory.release(self.get(register));
                    let address = match *kind {
                        InstrKind::Declare { zeroed, .. } => {
                            self.new_object(first, Owner::Variable(var), chosen_at(zeroed))?
                        }
                        _ => 0,
                    };
                    self.set(register, address);
                    bytes = first;
                }
                None
            }
            InstrKind::Allocate { region: Region::Heap, .. }
                if first > self.code.types.largest_block()
                    && self.settings.checks.has(Check::Limits) =>
            {
                self.streams.fail(streams::errno::ENOMEM).or(Some(0))
            }
            InstrKind::Allocate { region, zeroed, element, .. } => {
                let owner = match region {
                    Region::Heap => Owner::Heap { site: *site, span: self.span(), element },
                    Region::Stack | Region::Lasting => Owner::Alloca { element },
                };
                let address = self.new_object(first, owner, chosen_at(zeroed))?;
                self.allocas.extend((region == Region::Stack).then_some(address));
                bytes = first;
                Some(address)
            }
            InstrKind::Free(_) => {
                self.memory.release(first);
                None
            }
            InstrKind::Copy { .. } if third > 0 => {
                bytes = third;
                self.memory.inherit_type(first, second);
                self.memory.copy(first, second, third).map(|()| None)?
            }
            InstrKind::Fill { .. } if third > 0 => {
                let (object, range) = self.memory.reach(first, third, true)?;
                object.bytes[range.clone()].fill(second as u8);
                object.mark(range, Mark::Plain);
                bytes = third;
                None
            }
            InstrKind::ReadChar { .. }
            | InstrKind::Scan { .. }
            | InstrKind::Print { .. }
            | InstrKind::Host { .. } => {
                let before = self.streams.traffic;
                let result = self.input_or_output(instruction)?;
                if self.is_waiting() {
                    return Err(Stop::End(Outcome::Dropped).into());
                }
                bytes = 16 * (self.streams.traffic - before) + 256;
                result
            }
            _ => None,
        };
        if let (Some(result), Some(&(register, _))) = (result, written.last()) {
            self.set(register, result);
        }
        Ok(bytes.min(crate::limits::MEMORY_BYTES as u64) / 64)
    }
}
