//! Reads as `get_int` and its kin in `<cs50.h>` do: line by line, until one holds just an answer.

use super::scanf::Target;
use super::streams::{STDIN, STDOUT};
use super::*;
use crate::ir::Conversion;
use crate::literal;
use num_traits::ToPrimitive;

impl Machine {
    /// Repeats the prompt after each bad line. At the end of input the target stays as it was.
    pub(super) fn ask(&mut self, conversion: &Conversion, target: Option<Target>) -> Stopping<()> {
        let Some(Target::Register(to, ty)) = target else { return Ok(()) };
        let prompt = self.streams.last_printed.clone();
        self.prompt(STDIN, conversion, None);
        while let Some(line) = self.read_line() {
            if let Some(answer) = self.answer_in(&line, conversion, ty)? {
                self.set(to, answer);
                return Ok(());
            }
            self.streams.write(STDOUT, &prompt)?;
        }
        (self.streams.has_failed_scan, self.streams.has_ignored_failure) = (true, true);
        Ok(())
    }

    /// Without its end, which is LF, CR or CRLF.
    fn read_line(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        let mut byte = self.streams.get(STDIN)?;
        while !matches!(byte, b'\n' | b'\r') {
            line.push(byte);
            byte = self.streams.peek(STDIN).and_then(|_| self.streams.get(STDIN)).unwrap_or(b'\n');
        }
        if byte == b'\r' && self.streams.peek(STDIN) == Some(b'\n') {
            self.streams.get(STDIN);
        }
        Some(line)
    }

    /// The greatest number of a type is no answer, since it stands for the end of input.
    fn answer_in(&mut self, line: &[u8], wanted: &Conversion, ty: Scalar) -> Stopping<Option<u64>> {
        let line = line.split(|&byte| byte == 0).next().unwrap_or_default();
        match (wanted, line, ty.int()) {
            (Conversion::Chars, &[only], _) => self.chosen(only.into(), ty).map(Some),
            (Conversion::Int { .. }, _, Some(int)) => match integer(line) {
                Some(number) if self.code.is_ideal(int) => Ok(Some(self.integers.pack(number)?)),
                number => {
                    let fits = |number: &i128| (-int.max() - 1..int.max()).contains(number);
                    let number = number.and_then(|number| number.to_i128()).filter(fits);
                    number.map(|number| self.chosen(number, ty)).transpose()
                }
            },
            (Conversion::Float { .. }, ..) => {
                Ok(decimal(line, ty == Scalar::F32).map(f64::to_bits))
            }
            _ => Ok(None),
        }
    }
}

fn unsigned(line: &[u8]) -> &[u8] {
    line.strip_prefix(b"-").or(line.strip_prefix(b"+")).unwrap_or(line)
}

fn integer(line: &[u8]) -> Option<BigInt> {
    let is_short = line.len() <= crate::limits::IDEAL_INTEGER_BITS as usize;
    let is_number = is_short && unsigned(line).iter().all(u8::is_ascii_digit);
    BigInt::parse_bytes(is_number.then_some(line)?, 10)
}

/// Digits and a point, but no exponent; neither too large for its type nor too near to zero.
fn decimal(line: &[u8], is_single: bool) -> Option<f64> {
    let is_plain = unsigned(line).iter().all(|byte| b"0123456789.".contains(byte));
    let number = literal::float(str::from_utf8(is_plain.then_some(line)?).ok()?, is_single)?;
    let (least, most) = match is_single {
        true => (f32::MIN_POSITIVE.into(), f32::MAX.into()),
        false => (f64::MIN_POSITIVE, f64::MAX),
    };
    let is_zero = !line.iter().any(|byte| (b'1'..=b'9').contains(byte));
    (is_zero || number.abs() >= least && (-most..most).contains(&number)).then_some(number)
}
