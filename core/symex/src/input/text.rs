//! The text of standard input that makes a run's reads go as a model says.

use crate::convert::float_of_bits;
use crate::data::{Read, Token};
use crate::expr::is_signed;
use stepcheck_solver::{Evaluator, Terms};

#[derive(Default)]
pub(crate) struct Typist {
    text: Vec<u8>,
    /// A byte to add before the next token that is not a single byte: it ends the last token, or
    /// is what a read refused.
    pending: Option<u8>,
    /// Whether the last read of a token found the end of input, so that nothing may be added.
    at_end: bool,
}

impl Typist {
    pub fn add(&mut self, read: &Read, terms: &Terms, values: &mut Evaluator) {
        if values.holds(read.eats_sign) {
            self.flush();
            self.text.push(b'-');
        } else if values.holds(read.refused) {
            self.pending = Some(match read.token {
                Token::Text { stop, .. } => stop,
                Token::Byte(_) => b' ',
                _ => b'x',
            });
        } else if values.holds(read.ended) {
            self.at_end = true;
        } else if values.holds(read.ok) && read.is_line {
            self.line(&read.token, terms, values);
        } else if values.holds(read.ok) {
            self.token(&read.token, terms, values);
        }
    }

    /// A token on a line of its own. What is left of the line before must be no answer.
    fn line(&mut self, token: &Token, terms: &Terms, values: &mut Evaluator) {
        self.text.extend(
            self.pending.take().filter(|&byte| byte != b'\n').iter().flat_map(|&byte| [byte; 2]),
        );
        if self.text.last().is_some_and(|&last| last != b'\n') {
            self.text.push(b'\n');
        }
        match *token {
            // `get_float` takes no exponent.
            Token::Number { value, radix: 0, .. } => {
                let (width, bits) = (terms.width(value), values.value(value).bits());
                self.text.extend(match width {
                    32 => f32::from_bits(bits as u32).to_string().into_bytes(),
                    _ => float_of_bits(bits, width).to_string().into_bytes(),
                });
            }
            _ => self.token(token, terms, values),
        }
        self.text.push(b'\n');
    }

    fn token(&mut self, token: &Token, terms: &Terms, values: &mut Evaluator) {
        match *token {
            Token::Space => {
                self.flush();
                if self.text.last().is_some_and(|last| !last.is_ascii_whitespace()) {
                    self.text.push(b' ');
                }
            }
            Token::Byte(byte) => {
                self.pending = None;
                self.text.push(values.value(byte).bits() as u8);
            }
            Token::Number { value, ty, radix } => {
                let (width, value) = (terms.width(value), values.value(value));
                let number = match radix {
                    0 if width == 32 => format!("{:?}", f32::from_bits(value.bits() as u32)),
                    0 => format!("{:?}", float_of_bits(value.bits(), width)),
                    _ => value.integer(width, is_signed(ty)).to_str_radix(radix.into()),
                };
                self.pending = None;
                self.text.extend(number.bytes());
            }
            Token::Text { length, ref bytes, filler, stop } => {
                let length = values.value(length).bits() as usize;
                let known = bytes.iter().map(|&byte| values.value(byte).bits() as u8);
                self.text.extend(known.chain(std::iter::repeat(filler)).take(length));
                self.pending = Some(stop);
            }
        }
    }

    fn flush(&mut self) {
        self.text.extend(self.pending.take());
    }

    pub fn finish(mut self) -> Vec<u8> {
        if !self.at_end {
            self.flush();
        }
        self.text
    }
}
