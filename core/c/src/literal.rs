//! The values of number, character and string literals.

use crate::preprocess::{Token, TokenKind, lex};
use crate::{Result, refuse};
use stepcheck_protocol::{Encoding, c::Error};

pub struct Integer {
    pub value: u64,
    pub is_decimal: bool,
    pub is_unsigned: bool,
    /// How many `l`s the suffix has.
    pub longs: usize,
}

pub fn integer(text: &str) -> Option<Integer> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let suffix = &text[digits.len()..];
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    let longs = suffix.matches(['l', 'L']).count();
    let value = u64::from_str_radix(digits, radix).ok()?;
    (longs <= 2 && suffix.len() - longs <= 1).then_some(Integer {
        value,
        is_decimal: radix == 10,
        is_unsigned: suffix.len() > longs,
        longs,
    })
}

/// A decimal or hexadecimal float with no suffix, rounded once: to `float` if `is_single`.
pub fn float(text: &str, is_single: bool) -> Option<f64> {
    let Some(hex) = text.strip_prefix("0x").or(text.strip_prefix("0X")) else {
        return if is_single { text.parse::<f32>().ok().map(f64::from) } else { text.parse().ok() };
    };
    let (digits, exponent) = hex.split_once(['p', 'P']).unwrap_or((hex, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let exponent = exponent.parse::<i32>().ok()?.saturating_sub(4 * fraction.len() as i32);
    let value = libm::scalbn(mantissa as f64, exponent);
    Some(if is_single { f64::from(value as f32) } else { value })
}

/// Whether `number` is exactly what `text` says. Only plain decimals are ever found to be.
pub fn is_exact(text: &str, number: f64) -> bool {
    // No `double` has more decimal places than this.
    format!("{number:.1074}").trim_matches('0') == text.trim_matches('0')
}

pub fn character(text: &str, encoding: Encoding) -> Option<i128> {
    Some(match units(text, encoding).as_slice() {
        [] => return None,
        [.., last] if unit_size(text) > 1 => i128::from(*last),
        [only] => i128::from(*only as i8),
        several => several.iter().fold(0i32, |sum, &unit| sum << 8 | unit as i32 & 0xff).into(),
    })
}

/// The bytes in each character of a literal.
pub fn unit_size(text: &str) -> usize {
    match text.as_bytes() {
        [b'L' | b'U', ..] => 4,
        [b'u', b'"' | b'\'', ..] => 2,
        _ => 1,
    }
}

/// Whether a file's encoding changes what its code means.
pub fn has_non_ascii_literal(source: &str) -> bool {
    let depends = |token: &Token| is_literal(token) && !token.text.is_ascii();
    !source.is_ascii() && lex(source).is_ok_and(|tokens| tokens.iter().any(depends))
}

fn is_literal(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Text | TokenKind::Char)
}

/// Refuses a literal with a character that a file in this encoding could not hold.
pub fn check_encodable(tokens: &[Token], encoding: Encoding) -> Result<()> {
    let is_missing =
        |letter: &char| !letter.is_ascii() && encoding.encode_letter(*letter).is_none();
    for token in tokens.iter().filter(|token| is_literal(token)) {
        if let Some(letter) = token.text.chars().find(is_missing) {
            let (found, encoding) = (letter.into(), encoding.to_string());
            return refuse(token.span, Error::NotInEncoding { found, encoding });
        }
    }
    Ok(())
}

/// The code units of one literal or of several side by side, with no terminator.
///
/// gcc copies a narrow literal's bytes from the file, so `"男"` has three in a UTF-8 file and two
/// in a GBK file. It always makes UTF-8 of an escape such as `\u7537`.
pub fn units(text: &str, encoding: Encoding) -> Vec<u32> {
    let size = unit_size(text);
    let mut units = Vec::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    let mut open = None;
    while let Some(letter) = letters.next() {
        let mut encoding = encoding;
        let letter = match (open, letter) {
            (None, _) => {
                open = Some(letter).filter(|quote| matches!(quote, '"' | '\''));
                continue;
            }
            (Some(quote), _) if quote == letter => {
                open = None;
                continue;
            }
            (_, '\\') => {
                let escape = letters.next().unwrap_or('\\');
                let mut number = |start: u32, radix: u32, most: usize| {
                    let digit = || letters.next_if(|next| next.is_digit(radix))?.to_digit(radix);
                    let digits = std::iter::from_fn(digit).take(most);
                    digits.fold(start, |sum, digit| sum.wrapping_mul(radix) | digit)
                };
                match escape {
                    '0'..='7' | 'x' => {
                        units.push(match escape.to_digit(8) {
                            Some(first) => number(first, 8, 2),
                            None => number(0, 16, usize::MAX),
                        });
                        continue;
                    }
                    'u' | 'U' => {
                        encoding = Encoding::Utf8;
                        let digits = if escape == 'u' { 4 } else { 8 };
                        char::from_u32(number(0, 16, digits)).unwrap_or('?')
                    }
                    _ => "abtnvfr"
                        .find(escape)
                        .map_or(if escape == 'e' { '\x1b' } else { escape }, |index| {
                            char::from(7 + index as u8)
                        }),
                }
            }
            _ => letter,
        };
        match size {
            1 if !letter.is_ascii() => {
                units.extend(encoding.encode_letter(letter).into_iter().flatten().map(u32::from))
            }
            2 => units.extend(letter.encode_utf16(&mut [0; 2]).iter().map(|&unit| u32::from(unit))),
            _ => units.push(letter.into()),
        }
    }
    units
}
