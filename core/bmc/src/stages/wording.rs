//! Puts back what lowering forgets of the student's words: that a number was written as a
//! character, and that a copy of bytes was an assignment of a struct.

use stepcheck_c::ir::{Instr, InstrKind, Program};
use stepcheck_protocol::Span;

const ESCAPES: [(&str, u8); 6] = [
    ("'\\n'", b'\n'),
    ("'\\t'", b'\t'),
    ("'\\r'", b'\r'),
    ("'\\0'", 0),
    ("'\\\\'", b'\\'),
    ("'\\''", b'\''),
];

/// `statement` is the one that the instruction is a part of.
pub fn instr(program: &Program, instr: &Instr, source: &str, statement: Option<Span>) -> String {
    let (own, shown) = (instr.span.text(source), program.show_instr(&instr.kind));
    let text = match (&instr.kind, own.split('(').next().unwrap_or(own).trim()) {
        (InstrKind::Copy { .. }, "memcpy") => shown.replacen("memmove", "memcpy", 1),
        (&InstrKind::Copy { to, from, .. }, callee) if !callee.contains("mem") => {
            format!("{} = {}", program.show_whole(to), program.show_whole(from))
        }
        (&InstrKind::Print { .. }, _) => return shown,
        _ => shown,
    };
    with_characters(
        &text,
        statement
            .filter(|whole| whole.contains(instr.span))
            .map_or(own, |whole| whole.text(source)),
    )
}

/// Writes a number as a character if `written` has that character, and not the number as well.
pub fn with_characters(text: &str, written: &str) -> String {
    let as_character = |word: &str| {
        let value: u8 = word.parse().ok()?;
        let escape = ESCAPES.iter().find(|escape| escape.1 == value);
        let literal =
            escape.map_or_else(|| format!("'{}'", char::from(value)), |escape| escape.0.into());
        let rest = written.replace(&literal, " ");
        (rest != written && words(&rest).all(|other| other != word)).then_some(literal)
    };
    words(text).map(|word| as_character(word).unwrap_or_else(|| word.into())).collect()
}

/// The text in pieces: names and numbers, and what lies between them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_inside =
        |byte: &u8| byte.is_ascii_alphanumeric() || b"_.$".contains(byte) || !byte.is_ascii();
    let pieces = text.as_bytes().chunk_by(move |one, other| is_inside(one) == is_inside(other));
    pieces.filter_map(|piece| str::from_utf8(piece).ok())
}
