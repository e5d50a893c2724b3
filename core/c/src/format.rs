//! The formats of `printf` and `scanf`, read once for the front end and the interpreter.

use crate::ir::{Conversion, IntKind, Scalar, Types};
use std::rc::Rc;

/// One conversion of a `printf` format.
#[derive(Clone, Copy, Default)]
pub struct Spec {
    pub left: bool,
    pub plus: bool,
    pub space: bool,
    pub alternate: bool,
    pub zero: bool,
    pub width: Option<Count>,
    pub precision: Option<Count>,
    /// The signed type that the length modifier names, if there is one.
    pub length: Option<IntKind>,
    pub letter: u8,
}

impl Spec {
    pub fn takes_float(self) -> bool {
        b"fFeEgGaA".contains(&self.letter)
    }
}

/// Without its flags and counts, as `%ld`.
impl std::fmt::Display for Spec {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let length = match self.length {
            None => "",
            Some(IntKind::LongLong) if self.takes_float() => "L",
            Some(IntKind::LongLong) => "ll",
            Some(IntKind::Long) => "l",
            Some(IntKind::Short) => "h",
            Some(_) => "hh",
        };
        write!(out, "%{length}{}", char::from(self.letter))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Given(u32),
    /// `*`
    Argument,
}

pub enum Piece<'a> {
    Text(&'a [u8]),
    Convert(Spec),
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take(&mut self, prefix: &[u8]) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn number(&mut self) -> Option<u32> {
        let digits =
            self.0.split_off(..self.0.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
        let digits = digits.iter().map(|digit| u32::from(digit - b'0'));
        digits.reduce(|sum, digit| sum.saturating_mul(10).saturating_add(digit))
    }

    fn count(&mut self) -> Option<Count> {
        if self.take(b"*") { Some(Count::Argument) } else { self.number().map(Count::Given) }
    }

    fn length(&mut self) -> Option<IntKind> {
        use IntKind::*;
        const MODIFIERS: [(&[u8], IntKind); 9] = [
            (b"hh", SignedChar),
            (b"h", Short),
            (b"ll", LongLong),
            (b"l", Long),
            (b"L", LongLong),
            (b"q", LongLong),
            (b"j", LongLong),
            (b"z", Long),
            (b"t", Long),
        ];
        // Windows' `%I64d` is in much homework.
        let windows = self.take(b"I64").then_some(LongLong);
        windows.or_else(|| {
            MODIFIERS.into_iter().find(|(text, _)| self.take(text)).map(|(_, kind)| kind)
        })
    }

    fn spec(&mut self) -> Option<Spec> {
        let mut spec = Spec::default();
        loop {
            match self.0.first()? {
                b'-' => spec.left = true,
                b'+' => spec.plus = true,
                b' ' => spec.space = true,
                b'#' => spec.alternate = true,
                b'0' => spec.zero = true,
                b'\'' => {}
                _ => break,
            }
            self.byte();
        }
        spec.width = self.count();
        spec.precision = self.take(b".").then(|| self.count().unwrap_or(Count::Given(0)));
        Some(Spec { length: self.length(), letter: self.byte()?, ..spec })
    }

    fn set(&mut self) -> Option<Conversion> {
        let is_negated = self.take(b"^");
        let end = 1 + self.0.get(1..)?.iter().position(|&byte| byte == b']')?;
        let mut listed = &self.0.split_off(..=end)?[..end];
        let mut members = [is_negated; 256];
        while let [first, rest @ ..] = listed {
            let (last, rest) = match rest {
                [b'-', last, rest @ ..] if last >= first => (last, rest),
                _ => (first, rest),
            };
            members[usize::from(*first)..=usize::from(*last)].fill(!is_negated);
            listed = rest;
        }
        Some(Conversion::Set(Rc::new(members)))
    }
}

/// As in glibc, a conversion that makes no sense is printed as it stands.
pub fn print_pieces(format: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    let mut reader = Reader(format);
    std::iter::from_fn(move || {
        let start = reader.0;
        if !reader.take(b"%") {
            let length = start.iter().take_while(|&&byte| byte != b'%').count();
            return reader.0.split_off(..length).filter(|_| length > 0).map(Piece::Text);
        }
        Some(match reader.spec()? {
            Spec { letter: b'%', .. } => Piece::Text(b"%"),
            spec if b"diouxXcspnfFeEgGaA".contains(&spec.letter) => Piece::Convert(spec),
            _ => Piece::Text(&start[..start.len() - reader.0.len()]),
        })
    })
}

pub fn specs(format: &[u8]) -> impl Iterator<Item = Spec> {
    print_pieces(format).filter_map(|piece| match piece {
        Piece::Convert(spec) => Some(spec),
        Piece::Text(_) => None,
    })
}

/// Whether a format has a conversion of glibc's that is not modelled: `%2$d`, `%m`, `%C` or `%S`,
/// and for `scanf` also `%p` and wide characters.
pub fn is_unsupported(format: &[u8], is_scan: bool) -> bool {
    let mut reader = Reader(format);
    while let Some(byte) = reader.byte() {
        let Some(spec) = (byte == b'%').then(|| reader.spec()).flatten() else { continue };
        // In `%*2$d` the position follows the star.
        let is_positioned = spec.letter.is_ascii_digit()
            && reader.0.iter().find(|byte| !byte.is_ascii_digit()) == Some(&b'$');
        let is_wide = spec.length == Some(IntKind::Long) && b"cs[".contains(&spec.letter);
        if is_positioned
            || b"$mCS".contains(&spec.letter)
            || is_scan && (is_wide || spec.letter == b'p')
        {
            return true;
        } else if is_scan && spec.letter == b'[' {
            reader.set();
        }
    }
    false
}

pub fn writes_count(format: &[u8]) -> bool {
    specs(format).any(|spec| spec.letter == b'n')
}

/// The index of each argument that `%s` is given, with its precision.
pub fn string_arguments(format: &[u8]) -> Vec<(usize, Option<Count>)> {
    let mut taken = 0;
    let strings = specs(format).filter_map(|spec| {
        taken += 1 + [spec.width, spec.precision]
            .into_iter()
            .filter(|&count| count == Some(Count::Argument))
            .count();
        (spec.letter == b's' && spec.length.is_none()).then_some((taken - 1, spec.precision))
    });
    strings.collect()
}

pub struct Directive {
    pub conversion: Conversion,
    pub width: Option<u32>,
    /// Whether it takes an argument.
    pub assigns: bool,
    /// Where it stands in the format.
    pub place: std::ops::Range<usize>,
}

pub fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

/// Stops at a conversion that makes no sense, as `scanf` does.
pub fn scan_directives(format: &[u8], types: &Types) -> Vec<Directive> {
    let mut reader = Reader(format);
    let matching =
        |conversion, place| Some(Directive { conversion, width: None, assigns: false, place });
    let next = || {
        let start = format.len() - reader.0.len();
        let place = |reader: &Reader| start..format.len() - reader.0.len();
        match reader.byte()? {
            byte if is_space(byte) => return matching(Conversion::Space, place(&reader)),
            b'%' if !reader.take(b"%") => {}
            byte => return matching(Conversion::Literal(byte), place(&reader)),
        }
        let (assigns, width, length) = (!reader.take(b"*"), reader.number(), reader.length());
        let mut int = types.int_type(length.unwrap_or(IntKind::Int));
        let letter = reader.byte()?;
        if b"uoxX".contains(&letter) {
            (int.signed, int.ideal) = (false, false);
        }
        let ty = Scalar::Int(int);
        let conversion = match letter {
            b'd' | b'u' => Conversion::Int { radix: 10, ty },
            b'i' => Conversion::Int { radix: 0, ty },
            b'o' => Conversion::Int { radix: 8, ty },
            b'x' | b'X' => Conversion::Int { radix: 16, ty },
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => Conversion::Float {
                ty: if length >= Some(IntKind::Long) { Scalar::F64 } else { Scalar::F32 },
            },
            b'c' => Conversion::Chars,
            b's' => Conversion::Word,
            b'[' => reader.set()?,
            b'n' => Conversion::Count { ty },
            _ => return None,
        };
        let width = width.filter(|&width| width > 0);
        Some(Directive { conversion, width, assigns, place: place(&reader) })
    };
    // `%%` skips white space first.
    let spaced = std::iter::from_fn(next).flat_map(|directive| {
        let is_percent = directive.conversion == Conversion::Literal(b'%');
        [
            matching(Conversion::Space, directive.place.clone()).filter(|_| is_percent),
            Some(directive),
        ]
    });
    spaced.flatten().collect()
}
