//! Splits text into preprocessing tokens.

use crate::{Result, refuse};
use std::rc::Rc;
use stepcheck_protocol::{Span, c::Error};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    Char,
    Text,
    Punctuator,
    /// Not C. It is an error only if it survives preprocessing.
    Stray,
    /// Ends the input, or the expansion of the macro that it names.
    #[default]
    End,
}

#[derive(Clone, Debug, Default)]
pub struct Token {
    pub kind: TokenKind,
    pub text: Rc<str>,
    pub span: Span,
    pub starts_line: bool,
    pub follows_space: bool,
    /// Met within its own expansion, so never to be expanded.
    pub is_painted: bool,
    /// The text of a standard constant that gcc would have expanded by now. Only `#` shows it.
    pub constant: Option<&'static str>,
    /// The `#pragma pack` in force, or 0.
    pub pack: u8,
}

impl Token {
    pub fn new(kind: TokenKind, text: &str, span: Span) -> Self {
        Self { kind, text: text.into(), span, ..Self::default() }
    }

    pub fn is(&self, text: &str) -> bool {
        &*self.text == text
    }
}

pub fn lex(source: &str) -> Result<Vec<Token>> {
    let spliced = Spliced::new(source);
    let text = spliced.text.as_deref().unwrap_or(source);
    let mut tokens = Vec::with_capacity(text.len() / 3);
    let mut recent = Recent([const { None }; 256]);
    let (mut at, mut starts_line, mut follows_space) = (0, true, false);
    while let Some(&byte) = text.as_bytes().get(at) {
        let rest = &text[at..];
        let blank = match byte {
            b' ' | b'\t' | b'\n' | b'\r' | 0 | 0x0b | 0x0c | 0x1a => 1,
            b'/' if rest.starts_with("//") => {
                rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len())
            }
            b'/' if rest.starts_with("/*") => {
                match rest.as_bytes()[2..].windows(2).position(|pair| pair == b"*/") {
                    Some(end) => end + 4,
                    None => return refuse(spliced.span(at, at + 2), Error::UnclosedComment),
                }
            }
            _ => 0,
        };
        if blank > 0 {
            starts_line |= matches!(byte, b'\n' | b'\r');
            follows_space = true;
            at += blank;
            continue;
        }
        let (kind, length) = first_token(rest);
        let text = match &rest[..length] {
            "<:" => "[",
            ":>" => "]",
            "<%" => "{",
            "%>" => "}",
            text => text,
        };
        let (text, span) = (recent.share(text), spliced.span(at, at + length));
        tokens.push(Token {
            constant: None,
            kind,
            text,
            span,
            starts_line,
            follows_space,
            is_painted: false,
            pack: 0,
        });
        (at, starts_line, follows_space) = (at + length, false, false);
    }
    Ok(tokens)
}

/// Spellings met lately, by a hash, so that most tokens need no allocation.
struct Recent([Option<Rc<str>>; 256]);

impl Recent {
    fn share(&mut self, text: &str) -> Rc<str> {
        let hash = text.bytes().fold(0u8, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte));
        match &mut self.0[usize::from(hash)] {
            Some(known) if **known == *text => known.clone(),
            slot => slot.insert(text.into()).clone(),
        }
    }
}

/// The kind and length of the token that starts `text`, which is not empty.
pub fn first_token(text: &str) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    let length = match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return (TokenKind::Number, number(bytes)),
        [b'"' | b'\'', ..] => return quoted(text, 0),
        [b'L' | b'u' | b'U', b'"' | b'\'', ..] => return quoted(text, 1),
        [b'u', b'8', b'"', ..] => return quoted(text, 2),
        [b'.', b'.', b'.', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [b'-', b'>', ..] | [b'<', b':' | b'%', ..] | [b':' | b'%', b'>', ..] => 2,
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => 0,
        [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b';' | b',', ..] => 1,
        [first, b'=', ..] if b"+-*/%&|^<>=!".contains(first) => 2,
        [first, second, ..] if first == second && b"+-&|<>#".contains(first) => 2,
        [first, ..] if b".+-*/%&|^~!<>=?:#".contains(first) => 1,
        _ => 0,
    };
    if length > 0 {
        return (TokenKind::Punctuator, length);
    }
    let plain =
        bytes.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    match text[plain..]
        .find(|letter| !is_word_letter(letter))
        .map_or(text.len(), |more| plain + more)
    {
        0 => (TokenKind::Stray, stray(text)),
        length => (TokenKind::Word, length),
    }
}

fn is_word_letter(letter: char) -> bool {
    let is_full_width = ('\u{ff00}'..='\u{ff5e}').contains(&letter);
    matches!(letter, '_' | '$') || letter.is_alphanumeric() && !is_full_width
}

fn number(bytes: &[u8]) -> usize {
    let continues = |pair: &[u8]| match pair[1] {
        b'+' | b'-' => b"eEpP".contains(&pair[0]),
        byte => byte.is_ascii_alphanumeric() || b"._".contains(&byte),
    };
    1 + bytes.windows(2).take_while(|pair| continues(pair)).count()
}

/// An unclosed literal is one stray token, up to a curly quote or the end of the line.
fn quoted(text: &str, prefix: usize) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    let quote = bytes[prefix];
    let mut at = prefix + 1;
    while at < bytes.len() && bytes[at] != b'\n' {
        if bytes[at] == quote {
            return (if quote == b'"' { TokenKind::Text } else { TokenKind::Char }, at + 1);
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    let line = &text[..at.min(text.len())];
    (TokenKind::Stray, line.find(['”', '“', '’', '‘']).map_or(line.len(), |curly| curly + 3))
}

/// Text in curly quotes is one token, so that a fix leaves its inside alone.
fn stray(text: &str) -> usize {
    let first = text.chars().next().unwrap_or_default();
    let closers = match first {
        '“' | '”' | '＂' => ['”', '“', '＂', '"', '\n'],
        '‘' | '’' | '＇' => ['’', '‘', '＇', '\'', '\n'],
        _ => return first.len_utf8(),
    };
    match text[3..].match_indices(closers).next() {
        Some((at, closer)) if closer != "\n" => 3 + at + closer.len(),
        _ => 3,
    }
}

/// The text with each backslash-newline taken out, if it has any.
struct Spliced {
    text: Option<String>,
    /// Places in the new text, each with the bytes removed up to there.
    removed: Vec<(usize, usize)>,
}

impl Spliced {
    fn new(source: &str) -> Self {
        let (mut text, mut removed, mut copied) = (String::new(), Vec::new(), 0);
        for (at, _) in source.match_indices('\\') {
            if let Some(rest) = source[at + 1..].trim_start_matches([' ', '\r']).strip_prefix('\n')
            {
                text += &source[copied..at];
                copied = source.len() - rest.len();
                removed.push((text.len(), copied - text.len()));
            }
        }
        Self { text: (copied > 0).then(|| text + &source[copied..]), removed }
    }

    fn span(&self, start: usize, end: usize) -> Span {
        let original = |at: usize| {
            let before = self.removed.partition_point(|&(place, _)| place <= at);
            at + before.checked_sub(1).map_or(0, |last| self.removed[last].1)
        };
        Span::new(original(start), original(end - 1) + 1)
    }
}
