//! Input and output: what the library cannot do in C.

use super::code::Instruction;
use super::files::Name;
use super::memory::Mark;
use super::printf::Arguments;
use super::scanf::{Input, Scanned, Target};
use super::streams::{STDIN, STDOUT, errno};
use super::surroundings::Random;
use super::*;
use crate::format;
use crate::ir::{Conversion, HostFn, InstrKind, Place};
use stepcheck_protocol::c::World;

impl Machine {
    /// Gives the result, if the instruction has somewhere to put it.
    pub(super) fn input_or_output(&mut self, instruction: &Instruction) -> Stopping<Option<u64>> {
        let Instruction { kind, operands, written, .. } = instruction;
        let values: Vec<_> =
            operands.iter().map(|&(register, ty)| (self.get(register), ty)).collect();
        let (number, result) = match kind {
            InstrKind::Print { format, result, .. } => {
                let had_used_address = self.has_used_address;
                let text = self.format(format, Arguments::Given(values))?;
                // An address that only goes to the screen decides nothing.
                if result.is_none() && self.streams.is_terminal(STDOUT) {
                    self.has_used_address = had_used_address;
                }
                (self.streams.write(STDOUT, &text)?.map_or(-1, |count| count as i64), *result)
            }
            InstrKind::Scan { items, result } => {
                let (mut registers, mut pointers) = (written.iter(), values.iter());
                let mut scanned = Scanned::new(Input::Stream(STDIN));
                for item in items {
                    let target = item.target.and_then(|place| match place {
                        Place::Var(_) => {
                            registers.next().map(|&(register, ty)| Target::Register(register, ty))
                        }
                        Place::Memory(_) => {
                            pointers.next().map(|pointer| Target::Memory(pointer.0))
                        }
                    });
                    match item.is_line {
                        true => self.ask(&item.conversion, target)?,
                        false => {
                            self.scan_item(&mut scanned, &item.conversion, item.width, target)?
                        }
                    }
                }
                self.streams.was_refused |= scanned.has_met_end();
                (scanned.result(), *result)
            }
            InstrKind::Host { function, result, .. } => {
                let args = [0, 1, 2, 3].map(|index| values.get(index).map_or(0, |value| value.0));
                (self.host(*function, args)?, *result)
            }
            _ => (self.read_byte(STDIN).map_or(-1, i64::from), Some(VarId::default())),
        };
        result.and(written.last()).map(|&(_, ty)| self.chosen(number.into(), ty)).transpose()
    }

    fn read_byte(&mut self, stream: u64) -> Option<u8> {
        self.prompt(stream, &Conversion::Chars, Some(0));
        let byte = self.streams.get(stream);
        // That is `fgets` or the like. A `getchar` whose result is ignored only skips a byte.
        if byte.is_none() && self.code.sources[self.next].span == Span::default() {
            self.streams.has_ignored_failure |= self.ignores_result();
        }
        byte
    }

    fn text(&self, pointer: u64) -> Stopping<Vec<u8>> {
        Ok(self.memory.text(pointer, usize::MAX)?.to_vec())
    }

    fn format_at(&self, pointer: u64, is_scan: bool) -> Stopping<Vec<u8>> {
        let format = self.text(pointer)?;
        if format::is_unsupported(&format, is_scan) {
            Err(Limit::Format.into())
        } else {
            Ok(format)
        }
    }

    /// A file's name. If it `was_there` before the run, it is made now.
    fn file(&mut self, pointer: u64, was_there: u64) -> Stopping<Name> {
        let name = Name::new(&self.text(pointer)?)?;
        if was_there != 0 {
            let file = self.streams.files.create(&name, &self.settings.witness.file)?;
            self.streams.found_file = self.streams.found_file.or(file);
        }
        Ok(name)
    }

    fn host(
        &mut self,
        function: HostFn,
        [first, second, third, fourth]: [u64; 4],
    ) -> Stopping<i64> {
        use HostFn::*;
        let is_all = function == Flush && first == 0;
        if function.takes_stream() && !is_all && !self.streams.is_open(first)
            || function == Reopen && !self.streams.is_open(fourth)
        {
            return fail(CheckKind::Library, Fault::BadStream);
        } else if matches!(function, Seek | Tell) && self.streams.is_terminal(first) {
            self.presume(World::Seeking);
        }
        match function {
            Flush => self.streams.flush(first),
            Clear => {
                let stream = self.streams.stream(first);
                (stream.has_met_end, stream.has_failed) = (false, false);
            }
            Close => self.streams.close(first),
            Unget => self.streams.unget(first, second as u8)?,
            Command => drop(self.text(first)?),
            Excuse => self.excuse(first, None),
            Seed => {
                self.usual.iter_mut().for_each(|usual| usual.random = Random::new(first as u32))
            }
            Sleep => self
                .usual
                .iter_mut()
                .for_each(|usual| usual.slept = usual.slept.saturating_add(first as i64)),
            // There it stands for parameters that hold pointers.
            Unmodelled if self.depth() == 1 => self.presume(World::Caller),
            Approximate if self.usual.is_none() => return Err(Limit::Approximate.into()),
            _ => {}
        }
        let outcome = match function {
            Print => {
                let text = self.format(&self.format_at(second, false)?, Arguments::List(third))?;
                self.streams.write(first, &text)?
            }
            Format => {
                let format = self.format_at(third, false)?;
                let mut text = self.format(&format, Arguments::List(fourth))?;
                let length = text.len();
                self.streams.traffic += length as u64;
                if let Some(room) = second.checked_sub(1) {
                    text.truncate(room.min(length as u64) as usize);
                    text.push(0);
                    self.memory.write(first, &text, Mark::Plain)?;
                }
                Some(length)
            }
            Scan => return self.scan_list(Input::Stream(first), second, third),
            ScanText => return self.scan_list(Input::Text(self.text(first)?), second, third),
            Put => self.streams.write(first, &[second as u8])?.map(|_| second as u8 as usize),
            Get => self.read_byte(first).map(usize::from),
            Unget => Some(second as u8 as usize),
            AtEnd => Some(self.streams.stream(first).has_met_end.into()),
            HasFailed => Some(self.streams.stream(first).has_failed.into()),
            Knows => Some(self.streams.files.knows(&Name::new(&self.text(first)?)?).into()),
            Open if third & 2 != 0 && !self.text(second)?.starts_with(b"r") => {
                self.streams.fail(errno::EACCES).or(Some(0))
            }
            Open | Reopen => {
                let (name, reused) =
                    (self.file(first, third & 1)?, (function == Reopen).then_some(fourth));
                Some(self.streams.open(&name, &self.text(second)?, reused)?.unwrap_or(0) as usize)
            }
            Seek => self.streams.seek(first, second as i64, third),
            Tell => self.streams.tell(first),
            Rename => {
                let new_name = (second != 0).then(|| self.file(second, 0)).transpose()?;
                let name = self.file(first, third)?;
                let is_renamed = self.streams.files.rename(&name, new_name);
                is_renamed.then_some(0).or_else(|| self.streams.fail(errno::ENOENT))
            }
            Error => return Ok(self.streams.error.take().unwrap_or(first as i64)),
            Flush | Clear | Close | Command | Seed | Sleep | Excuse => Some(0),
            Loose | Approximate | Unmodelled => Some(0),
        };
        Ok(outcome.map_or(-1, |number| number as i64))
    }

    fn scan_list(&mut self, input: Input, format: u64, list: u64) -> Stopping<i64> {
        let (mut scanned, mut pointers) = (Scanned::new(input), Arguments::List(list));
        for directive in format::scan_directives(&self.format_at(format, true)?, &self.code.types) {
            let pointer = directive
                .assigns
                .then(|| self.argument(&mut pointers, Scalar::Pointer))
                .transpose()?;
            self.scan_item(
                &mut scanned,
                &directive.conversion,
                directive.width,
                pointer.map(|(pointer, _)| Target::Memory(pointer)),
            )?;
        }
        Ok(scanned.result())
    }
}
