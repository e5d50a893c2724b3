//! The words and symbols of ISPL, read on demand.

use super::syntax::{Checked, Name};
use stepcheck_fixpoint::formula::skip_blanks;
use stepcheck_protocol::models::Refusal;
use stepcheck_protocol::{Diagnostic, Fix, Span};

const PAIRS: [&str; 6] = ["..", "<=", ">=", "<>", "!=", "=="];
const RESERVED: [&str; 6] = ["and", "or", "if", "end", "true", "false"];

#[derive(Clone)]
pub struct Lexer<'a> {
    source: &'a str,
    /// The next token, whose text is empty at the end.
    pub next: Name<'a>,
    pub previous: Span,
    pub depth: u32,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Self {
        Self::starting_at(source, 0)
    }

    pub fn starting_at(source: &'a str, start: u32) -> Self {
        let next = Name { text: "", span: Span { start, end: start } };
        let mut lexer = Self { source, next, previous: Span::default(), depth: 0 };
        lexer.advance();
        lexer
    }

    pub fn advance(&mut self) -> Name<'a> {
        let mut rest = &self.source[self.next.span.end as usize..];
        skip_blanks(&mut rest, true);
        let length = match rest.chars().next() {
            None => 0,
            Some(first) if first.is_ascii_digit() => run(rest, |letter| letter.is_ascii_digit()),
            Some(first) if starts_name(first) => {
                run(rest, |letter| letter.is_alphanumeric() || "_$@#".contains(letter))
            }
            Some(_) if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
            Some(first) => first.len_utf8(),
        };
        let start = self.source.len() - rest.len();
        let token = Name { text: &rest[..length], span: Span::new(start, start + length) };
        self.previous = self.next.span;
        std::mem::replace(&mut self.next, token)
    }

    pub fn at(&self, text: &str) -> bool {
        self.next.text == text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.at(text).then(|| self.advance()).is_some()
    }

    pub fn expect(&mut self, text: &str) -> Checked<()> {
        if self.eat(text) {
            return Ok(());
        }
        if text == ";" && (self.next.text.is_ascii() || self.at_name()) && self.on_new_line() {
            return Err(missing_semicolon(self.previous));
        }
        let mut refusal = self.expected(text);
        if self.next.text.eq_ignore_ascii_case(text) {
            refusal.fixes.push(Fix { span: self.next.span, replacement: text.into() });
        }
        Err(refusal)
    }

    pub fn expected(&self, expected: &str) -> Diagnostic<Refusal> {
        if self.at("") {
            return Diagnostic::at(
                self.previous,
                Refusal::ExpectedAtEnd { expected: expected.into() },
            );
        }
        self.unexpected(|found| Refusal::Expected { expected: expected.into(), found })
    }

    pub fn unexpected(&self, refusal: impl FnOnce(String) -> Refusal) -> Diagnostic<Refusal> {
        let found = self.next.text.to_string();
        match found.chars().next() {
            None => self.expected("end"),
            Some(first) if !first.is_ascii_graphic() && !starts_name(first) => {
                let found = first.escape_debug().to_string();
                Diagnostic::at(self.next.span, Refusal::StrayCharacter { found })
            }
            Some(_) => Diagnostic::at(self.next.span, refusal(found)),
        }
    }

    pub fn at_name(&self) -> bool {
        self.next.text.starts_with(starts_name) && !RESERVED.contains(&self.next.text)
    }

    pub fn name(&mut self) -> Checked<Name<'a>> {
        if self.at_name() {
            Ok(self.advance())
        } else {
            Err(self.unexpected(|found| Refusal::ExpectedName { found }))
        }
    }

    /// number = [ "-" ] digits
    pub fn number(&mut self) -> Checked<i64> {
        let sign = if self.eat("-") { -1 } else { 1 };
        if !self.next.text.starts_with(|letter: char| letter.is_ascii_digit()) {
            return Err(self.unexpected(|found| Refusal::ExpectedValue { found }));
        }
        let digits = self.advance();
        let magnitude = digits.text.parse::<i32>();
        let magnitude =
            magnitude.map_err(|_| Diagnostic::at(digits.span, Refusal::NumberTooLarge))?;
        Ok(sign * i64::from(magnitude))
    }

    pub fn on_new_line(&self) -> bool {
        self.gap().contains(['\n', '\r'])
    }

    /// The blanks and comments before the next token.
    pub fn gap(&self) -> &'a str {
        &self.source[self.previous.end as usize..self.next.span.start as usize]
    }
}

pub fn missing_semicolon(after: Span) -> Diagnostic<Refusal> {
    let fixes = vec![Fix { span: Span { start: after.end, ..after }, replacement: ";".into() }];
    Diagnostic { fixes, ..Diagnostic::at(after, Refusal::MissingSemicolon) }
}

fn starts_name(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !belongs(letter)).unwrap_or(text.len())
}
