//! Reads as glibc's `scanf` does, looking one byte ahead.

use super::memory::Mark;
use super::op::Reg;
use super::*;
use crate::format::is_space;
use crate::ir::Conversion;
use crate::literal;
use num_traits::ToPrimitive;

pub enum Input {
    Stream(u64),
    Text(Vec<u8>),
}

#[derive(Clone, Copy)]
pub enum Target {
    Register(Reg, Scalar),
    Memory(u64),
}

/// The progress of one call.
pub struct Scanned {
    input: Input,
    consumed: usize,
    assigned: i64,
    failure: Option<Failed>,
    /// Once the end of the input has been seen: whether that was while skipping white space.
    ended_in_space: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Failed {
    AtEnd,
    Mismatch,
}

impl Scanned {
    pub fn new(input: Input) -> Self {
        Self { input, consumed: 0, assigned: 0, failure: None, ended_in_space: None }
    }

    pub fn has_met_end(&self) -> bool {
        self.failure == Some(Failed::AtEnd)
    }

    pub fn result(&self) -> i64 {
        if self.assigned == 0 && self.has_met_end() { -1 } else { self.assigned }
    }
}

/// The text of one conversion, as it is taken from the input.
struct Field<'a> {
    scanned: &'a mut Scanned,
    streams: &'a mut streams::Streams,
    room: usize,
    text: Vec<u8>,
}

enum Read {
    Nothing,
    Text(Vec<u8>),
    Int(BigInt),
    Float(f64),
}

impl Field<'_> {
    fn peek(&mut self) -> Option<u8> {
        let byte = match &self.scanned.input {
            Input::Stream(stream) => self.streams.peek_to_scan(*stream),
            Input::Text(text) => text.get(self.scanned.consumed).copied(),
        };
        if byte.is_none() {
            self.scanned.ended_in_space.get_or_insert(false);
        }
        byte
    }

    fn take_if(&mut self, accepts: impl Fn(u8) -> bool) -> bool {
        let Some(byte) = (self.text.len() < self.room)
            .then(|| self.peek())
            .flatten()
            .filter(|&byte| accepts(byte))
        else {
            return false;
        };
        if let Input::Stream(stream) = self.scanned.input {
            self.streams.get(stream);
        }
        self.scanned.consumed += 1;
        self.text.push(byte);
        true
    }

    fn take_any(&mut self, letters: &[u8]) -> bool {
        self.take_if(|byte| letters.contains(&byte.to_ascii_lowercase()))
    }

    fn take_while(&mut self, accepts: impl Fn(u8) -> bool) -> bool {
        std::iter::from_fn(|| self.take_if(&accepts).then_some(())).count() > 0
    }

    fn digits(&mut self, radix: u32) -> bool {
        self.take_while(|byte| char::from(byte).is_digit(radix))
    }

    fn read(&mut self, conversion: &Conversion, width: Option<u32>) -> Result<Read, Failed> {
        use Conversion::*;
        if matches!(conversion, Space | Int { .. } | Float { .. } | Word) {
            let ended_before = self.scanned.ended_in_space;
            self.take_while(is_space);
            self.scanned.ended_in_space = ended_before.or(self.peek().is_none().then_some(true));
            self.text.clear();
        }
        self.room =
            width.map_or(if *conversion == Chars { 1 } else { self.room }, |width| width as usize);
        let read = match conversion {
            Space => Some(Read::Nothing),
            Count { .. } => Some(Read::Int(self.scanned.consumed.into())),
            _ if self.peek().is_none() => return Err(Failed::AtEnd),
            Literal(expected) => self.take_if(|byte| byte == *expected).then_some(Read::Nothing),
            Chars => self.take_while(|_| true).then(|| Read::Text(self.text.clone())),
            Word => self.take_while(|byte| !is_space(byte)).then(|| self.terminated()),
            Set(members) => {
                self.take_while(|byte| members[usize::from(byte)]).then(|| self.terminated())
            }
            Int { radix, .. } => self.integer((*radix).into()).map(Read::Int),
            Float { ty } => self.float(*ty == Scalar::F32).map(Read::Float),
        };
        read.ok_or(Failed::Mismatch)
    }

    fn terminated(&self) -> Read {
        Read::Text([&self.text[..], &[0]].concat())
    }

    fn integer(&mut self, mut radix: u32) -> Option<BigInt> {
        self.take_any(b"+-");
        if matches!(radix, 0 | 16) && self.take_any(b"0") {
            radix = if self.take_any(b"x") { 16 } else { radix.max(8) };
        }
        radix = if radix == 0 { 10 } else { radix };
        self.digits(radix);
        self.text.retain(|byte| !b"xX".contains(byte));
        self.text.truncate(crate::limits::IDEAL_INTEGER_BITS as usize);
        BigInt::parse_bytes(&self.text, radix)
    }

    fn float(&mut self, is_single: bool) -> Option<f64> {
        let start = usize::from(self.take_any(b"+-"));
        let end = if self.peek().is_some_and(|first| b"inIN".contains(&first)) {
            let word: &[u8] =
                if self.peek()?.eq_ignore_ascii_case(&b'i') { b"infinity" } else { b"nan" };
            start + word.chunks(1).take_while(|letter| self.take_any(letter)).count()
        } else {
            let radix = if self.take_any(b"0") && self.take_any(b"x") { 16 } else { 10 };
            self.digits(radix);
            if self.take_any(b".") {
                self.digits(radix);
            }
            let mantissa = self.text.len();
            let has_exponent = self.text.iter().any(u8::is_ascii_digit)
                && self.take_any(if radix == 16 { b"p" } else { b"e" })
                && {
                    self.take_any(b"+-");
                    self.digits(10)
                };
            if has_exponent { self.text.len() } else { mantissa }
        };
        let magnitude = literal::float(str::from_utf8(&self.text[start..end]).ok()?, is_single)?;
        Some(if self.text[0] == b'-' { -magnitude } else { magnitude })
    }
}

impl Machine {
    /// Reads nothing once an earlier item has failed.
    pub(super) fn scan_item(
        &mut self,
        scanned: &mut Scanned,
        conversion: &Conversion,
        width: Option<u32>,
        target: Option<Target>,
    ) -> Stopping<()> {
        if scanned.failure.is_none() {
            self.read_item(scanned, conversion, width, target)?;
        }
        if let (Some(_), Some(Target::Memory(pointer))) = (scanned.failure, target) {
            let size = conversion.stored_type().map(|ty| self.code.types.scalar_size(ty));
            self.excuse(pointer, size);
        }
        Ok(())
    }

    fn read_item(
        &mut self,
        scanned: &mut Scanned,
        conversion: &Conversion,
        width: Option<u32>,
        target: Option<Target>,
    ) -> Stopping<()> {
        if let Input::Stream(stream) = scanned.input {
            self.prompt(stream, conversion, Some(scanned.assigned as usize));
        }
        let mut field = Field {
            scanned,
            streams: &mut self.streams,
            room: crate::limits::FILE_BYTES,
            text: Vec::new(),
        };
        let read = field.read(conversion, width);
        let was_named = field.text.iter().any(|byte| b"iI".contains(byte));
        let read = read.map_err(|failure| scanned.failure = Some(failure));
        // glibc clears `errno` to skip white space, and leaves it so if the input ends there.
        if read.is_err()
            && scanned.ended_in_space == Some(true)
            && !matches!(conversion, Conversion::Literal(_))
            && self.streams.error != Some(streams::errno::EBADF)
        {
            self.streams.error = Some(0);
        }
        self.streams.has_failed_scan |=
            read.is_err() && matches!(scanned.input, Input::Stream(streams::STDIN));
        if conversion.stored_type().is_some() {
            self.streams.line_length = 0;
        }
        if read.is_err() && matches!(scanned.input, Input::Stream(_)) {
            self.streams.has_ignored_failure |= self.ignores_result();
        }
        let (Ok(read), Some(target)) = (read, target) else { return Ok(()) };
        scanned.assigned += i64::from(!matches!(conversion, Conversion::Count { .. }));
        let ty = match target {
            Target::Register(_, ty) => ty,
            Target::Memory(_) => conversion.stored_type().unwrap_or(Scalar::Bool),
        };
        let register = match (read, target) {
            (Read::Text(text), Target::Memory(pointer)) => {
                return self.memory.write(pointer, &text, Mark::Plain);
            }
            (Read::Text(text), _) => self.chosen(text[0].into(), ty)?,
            (Read::Int(value), _) if ty.int().is_some_and(|int| self.code.is_ideal(int)) => {
                self.integers.pack(value)?
            }
            (Read::Int(value), _) => {
                if value.bits() > 64 - u64::from(ty.int().is_some_and(|int| int.signed)) {
                    self.streams.error = Some(streams::errno::ERANGE);
                }
                // glibc reads a 64-bit number, stopping at its limits, and keeps the low bits.
                let number = match ty.int() {
                    Some(int) if int.signed => {
                        value.clamp(i64::MIN.into(), i64::MAX.into()).to_i128().unwrap_or(0)
                    }
                    _ => value.to_i128().filter(|_| value.bits() <= 64).unwrap_or(-1),
                };
                self.chosen(number, ty)?
            }
            (Read::Float(value), _) => {
                if value.is_infinite() && !was_named || value.is_subnormal() {
                    self.streams.error = Some(streams::errno::ERANGE);
                }
                value.to_bits()
            }
            (Read::Nothing, _) => return Ok(()),
        };
        match target {
            Target::Register(to, _) => self.set(to, register),
            Target::Memory(pointer) => self.store(pointer, register, ty)?,
        }
        Ok(())
    }
}
