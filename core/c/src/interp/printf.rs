//! Formats as glibc's `printf` does.

use super::*;
use crate::format::{self, Count, Piece, Spec};
use crate::ir::{IntKind, IntType};

/// The interpreter gives up on a field that is wider or more precise than this.
const WIDEST: u32 = 60_000;

pub enum Arguments {
    Given(Vec<(u64, Scalar)>),
    /// A `va_list`.
    List(u64),
}

impl Machine {
    /// As on x86-64, floats and integers are taken from separate queues.
    pub(super) fn argument(
        &mut self,
        arguments: &mut Arguments,
        wanted: Scalar,
    ) -> Stopping<(u64, Scalar)> {
        let found = match arguments {
            Arguments::Given(values) => values
                .iter()
                .position(|value| value.1.is_float() == wanted.is_float())
                .map(|index| values.remove(index)),
            Arguments::List(next) => {
                let slot = std::mem::replace(next, pointer::displace(*next, 8));
                let other =
                    wanted.int().map(|int| Scalar::Int(IntType { ideal: !int.ideal, ..int }));
                [Some(wanted), other].into_iter().find_map(|ty| Some((self.peek(slot, ty?)?, ty?)))
            }
        };
        found.map_or_else(|| fail(CheckKind::Library, Fault::FormatMismatch), Ok)
    }

    pub(super) fn format(&mut self, format: &[u8], mut arguments: Arguments) -> Stopping<Vec<u8>> {
        let mut output = Vec::new();
        for piece in format::print_pieces(format) {
            match piece {
                Piece::Text(text) => output.extend(text),
                Piece::Convert(spec) => self.conversion(spec, &mut arguments, &mut output)?,
            }
            if output.len() > crate::limits::FILE_BYTES {
                return Err(Limit::Memory.into());
            }
        }
        Ok(output)
    }

    fn count(&mut self, count: Option<Count>, arguments: &mut Arguments) -> Stopping<Option<i32>> {
        let int = Scalar::Int(self.code.types.int_type(IntKind::Int));
        let count = match count {
            Some(Count::Argument) => self.argument(arguments, int)?.0 as i32,
            Some(Count::Given(count)) => count.min(WIDEST + 1) as i32,
            None => return Ok(None),
        };
        if count.unsigned_abs() > WIDEST { Err(Limit::Format.into()) } else { Ok(Some(count)) }
    }

    fn wide_text(&mut self, start: u64, most: usize) -> Stopping<String> {
        let (int, mut text) = (self.code.types.int_type(IntKind::Int), String::new());
        for index in 0..most as u64 {
            let letter = pointer::indexed(start, index, (int.bits / 8).into());
            match self.load(letter, Scalar::Int(int))? {
                0 => break,
                code => text.extend(char::from_u32(code as u32)),
            }
        }
        Ok(text)
    }

    fn conversion(
        &mut self,
        mut spec: Spec,
        arguments: &mut Arguments,
        output: &mut Vec<u8>,
    ) -> Stopping<()> {
        let width = self.count(spec.width, arguments)?.unwrap_or(0);
        let precision = self
            .count(spec.precision, arguments)?
            .and_then(|precision| usize::try_from(precision).ok());
        spec.left |= width < 0;
        let int = self.code.types.int_type(spec.length.unwrap_or(IntKind::Int));
        let (prefix, body) = match spec.letter {
            b'c' => (String::new(), vec![self.argument(arguments, Scalar::Int(int))?.0 as u8]),
            b's' if spec.length == Some(IntKind::Long) => {
                let pointer = self.argument(arguments, Scalar::Pointer)?.0;
                (String::new(), self.wide_text(pointer, precision.unwrap_or(usize::MAX))?.into())
            }
            b's' => {
                let pointer = self.argument(arguments, Scalar::Pointer)?.0;
                (
                    String::new(),
                    self.memory.text(pointer, precision.unwrap_or(usize::MAX))?.to_vec(),
                )
            }
            b'p' => match self.argument(arguments, Scalar::Pointer)?.0 {
                0 => (String::new(), b"(nil)".into()),
                pointer => {
                    self.has_used_address |= pointer::split(pointer).0 >= pointer::SLOTS;
                    (String::new(), format!("{pointer:#x}").into())
                }
            },
            b'n' => {
                let pointer = self.argument(arguments, Scalar::Pointer)?.0;
                return self.store(pointer, output.len() as u64, Scalar::Int(int));
            }
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => {
                let (bits, ty) = self.argument(arguments, Scalar::Int(int))?;
                self.has_used_address |= ty == Scalar::Pointer && bits != 0;
                let is_signed = matches!(spec.letter, b'd' | b'i');
                let shown = Scalar::Int(IntType {
                    signed: is_signed,
                    ideal: is_signed && int.ideal && ty.int().is_some_and(|given| given.ideal),
                    ..int
                });
                // A 32-bit argument leaves the top half of its register clear.
                let is_narrow = ty.int().is_some_and(|given| {
                    given.bits == 32 && int.bits == 64 && !self.code.is_ideal(given)
                });
                let bits =
                    self.convert(if is_narrow { bits & 0xffff_ffff } else { bits }, ty, shown)?;
                spec.zero &= precision.is_none();
                match self.decode(bits, shown) {
                    Value::Int(value) => integer(&value, spec, precision),
                    _ => Default::default(),
                }
            }
            _ => {
                let value = f64::from_bits(self.argument(arguments, Scalar::F64)?.0);
                if let (Arguments::List(next), Some(IntKind::LongLong)) = (arguments, spec.length) {
                    *next = pointer::displace(*next, 8);
                }
                spec.zero &= value.is_finite();
                let text = float(value.abs(), spec, precision);
                let text =
                    if spec.letter.is_ascii_uppercase() { text.to_uppercase() } else { text };
                let (radix, digits) = text.split_at(text.find(['x', 'X']).map_or(0, |at| at + 1));
                (sign(value.is_sign_negative(), spec).to_owned() + radix, digits.into())
            }
        };
        let padding = (width.unsigned_abs() as usize).saturating_sub(prefix.len() + body.len());
        let zero = spec.zero && !spec.left && !b"csp".contains(&spec.letter);
        let pad =
            |applies: bool, byte| std::iter::repeat_n(byte, if applies { padding } else { 0 });
        output.extend(pad(!spec.left && !zero, b' ').chain(prefix.bytes()).chain(pad(zero, b'0')));
        output.extend(body.into_iter().chain(pad(spec.left, b' ')));
        Ok(())
    }
}

fn sign(is_negative: bool, spec: Spec) -> &'static str {
    [(is_negative, "-"), (spec.plus, "+"), (spec.space, " ")]
        .into_iter()
        .find(|choice| choice.0)
        .map_or("", |choice| choice.1)
}

/// The sign or radix prefix, and the digits.
fn integer(value: &BigInt, spec: Spec, precision: Option<usize>) -> (String, Vec<u8>) {
    let (magnitude, is_zero) = (value.magnitude(), value.bits() == 0);
    let digits = match spec.letter {
        _ if is_zero => String::new(),
        b'o' if spec.alternate => format!("0{magnitude:o}"),
        b'o' => format!("{magnitude:o}"),
        b'x' => format!("{magnitude:x}"),
        b'X' => format!("{magnitude:X}"),
        _ => u64::try_from(magnitude)
            .map_or_else(|_| magnitude.to_string(), |small| small.to_string()),
    };
    let prefix = match spec.letter {
        b'd' | b'i' => sign(value.sign() == num_bigint::Sign::Minus, spec).into(),
        b'x' | b'X' if spec.alternate && !is_zero => format!("0{}", char::from(spec.letter)),
        _ => String::new(),
    };
    let least = precision.unwrap_or(1).max(usize::from(spec.alternate && spec.letter == b'o'));
    (prefix, format!("{digits:0>least$}").into())
}

fn float(value: f64, spec: Spec, precision: Option<usize>) -> String {
    let finish = |mut digits: String, trims: bool| {
        if spec.alternate && !digits.contains('.') {
            digits.push('.');
        } else if trims && !spec.alternate && digits.contains('.') {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        digits
    };
    let scientific = |places: usize| {
        let text = format!("{value:.places$e}");
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        (digits.to_owned(), exponent.parse::<i32>().unwrap_or(0))
    };
    let places = precision.unwrap_or(6);
    match spec.letter.to_ascii_lowercase() {
        _ if value.is_nan() => "nan".into(),
        _ if value.is_infinite() => "inf".into(),
        b'f' => finish(format!("{value:.places$}"), false),
        b'e' => {
            let (digits, exponent) = scientific(places);
            format!("{}e{exponent:+03}", finish(digits, false))
        }
        b'g' => match scientific(places.max(1) - 1) {
            (_, exponent) if (-4..places.max(1) as i32).contains(&exponent) => {
                finish(format!("{value:.*}", (places.max(1) as i32 - 1 - exponent) as usize), true)
            }
            (digits, exponent) => format!("{}e{exponent:+03}", finish(digits, true)),
        },
        _ => {
            let (biased, fraction) = (value.to_bits() >> 52, value.to_bits() & ((1 << 52) - 1));
            let exponent = if value == 0.0 { 0 } else { biased.max(1) as i64 - 1023 };
            let kept = precision.unwrap_or(13).min(13);
            let whole = (biased.min(1) << 52 | fraction) as f64;
            let rounded = libm::rint(libm::scalbn(whole, 4 * kept as i32 - 52)) as u64;
            let mut digits = format!("{rounded:00$x}", kept + 1);
            if kept > 0 {
                digits.insert(1, '.');
            }
            match precision {
                Some(places) => digits += &"0".repeat(places - kept),
                None => digits.truncate(digits.trim_end_matches('0').len()),
            }
            format!("0x{}p{exponent:+}", finish(digits, precision.is_none()))
        }
    }
}
