//! Input, output and `rand`: what the library cannot do in C.

use super::code::Instruction;
use super::memory::Mark;
use super::printf::Arguments;
use super::scanf::{Input, Scanned, Target};
use super::streams::STDIN;
use super::*;
use crate::format;
use crate::ir::{HostFn, InstrKind, Place};
use std::collections::VecDeque;

impl Machine {
    /// Gives the result, if the instruction has somewhere to put it.
    pub(super) fn input_or_output(&mut self, instruction: &Instruction) -> Stopping<Option<u64>> {
        let Instruction { kind, operands, written, .. } = instruction;
        let values: Vec<_> =
            operands.iter().map(|&(register, ty)| (self.get(register), ty)).collect();
        let (number, result) = match kind {
            InstrKind::Print { format, result, .. } => {
                let text = self.format(format, Arguments::Given(values))?;
                self.streams.write(STDIN + 1, &text);
                (text.len() as i64, *result)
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
                    self.scan_item(&mut scanned, &item.conversion, item.width, target)?;
                }
                self.streams.was_refused |= scanned.has_met_end();
                (scanned.result(), *result)
            }
            InstrKind::Host { function, result, .. } => {
                let args = [0, 1, 2, 3].map(|index| values.get(index).map_or(0, |value| value.0));
                (self.host(*function, args)?, *result)
            }
            _ => (self.streams.get(STDIN).map_or(-1, i64::from), Some(VarId::default())),
        };
        result.and(written.last()).map(|&(_, ty)| self.chosen(number.into(), ty)).transpose()
    }

    fn text(&self, pointer: u64) -> Stopping<Vec<u8>> {
        Ok(self.memory.text(pointer, usize::MAX)?.to_vec())
    }

    fn host(
        &mut self,
        function: HostFn,
        [first, second, third, fourth]: [u64; 4],
    ) -> Stopping<i64> {
        use HostFn::*;
        if matches!(function, Print | Put | Scan | Get | Unget | AtEnd | Seek | Close)
            && !self.streams.is_open(first)
        {
            return fail(CheckKind::Library, Fault::BadStream);
        }
        let outcome = match function {
            Print => {
                let text = self.format(&self.text(second)?, Arguments::List(third))?;
                self.streams.write(first, &text).then_some(text.len())
            }
            Format => {
                let mut text = self.format(&self.text(third)?, Arguments::List(fourth))?;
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
            Put => self.streams.write(first, &[second as u8]).then_some(second as u8 as usize),
            Get => self.streams.get(first).map(usize::from),
            Unget => self.streams.unget(first, second as u8).then_some(second as u8 as usize),
            AtEnd => Some(self.streams.has_met_end(first).into()),
            Open => {
                Some(self.streams.open(&self.text(first)?, &self.text(second)?, third) as usize)
            }
            Seek => self.streams.seek(first, second as i64, third),
            Close => {
                self.streams.close(first);
                Some(0)
            }
            Rename => {
                let new_name = (second != 0).then(|| self.text(second)).transpose()?;
                self.streams.rename(&self.text(first)?, new_name).then_some(0)
            }
            Approximate if self.random.is_none() => return Err(Limit::LongDouble.into()),
            Approximate => None,
            Seed => {
                self.random = self.random.is_some().then(|| Random::new(first as u32));
                Some(0)
            }
        };
        Ok(outcome.map_or(-1, |number| number as i64))
    }

    fn scan_list(&mut self, input: Input, format: u64, list: u64) -> Stopping<i64> {
        let (mut scanned, mut pointers) = (Scanned::new(input), Arguments::List(list));
        for directive in format::scan_directives(&self.text(format)?, &self.code.types) {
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

/// glibc's generator: each word is the sum of those 31 and 3 places back.
#[derive(Clone)]
pub struct Random(VecDeque<u32>);

impl Random {
    pub fn new(seed: u32) -> Self {
        let lehmer =
            |word: &i32| Some((16807 * i64::from(*word)).rem_euclid(i32::MAX.into()) as i32);
        let words = std::iter::successors(Some(seed.max(1) as i32), lehmer).take(31);
        let mut random = Self(words.map(|word| word as u32).collect());
        random.0.rotate_left(3);
        for _ in 0..310 {
            random.next();
        }
        random
    }

    pub fn next(&mut self) -> u32 {
        let word = self.0[0].wrapping_add(self.0[28]);
        self.0.pop_front();
        self.0.push_back(word);
        word >> 1
    }
}
