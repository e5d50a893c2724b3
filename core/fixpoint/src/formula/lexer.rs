//! The tokens of a formula. The ASCII, mathematical and MCMAS spellings meet here.

use stepcheck_protocol::fixpoint::{Comparison, FormulaError, Tense};
use stepcheck_protocol::{Diagnostic, Span};
use winnow::combinator::{alt, opt, repeat};
use winnow::prelude::*;
use winnow::token::{one_of, take_till, take_while};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Number(&'a str),
    Constant(bool),
    Not,
    And,
    Or,
    Xor,
    Implies,
    Iff,
    Tense(Tense),
    Paths { every: bool },
    Compare(Comparison),
    OpenCoalition,
    CloseCoalition,
    Open,
    Close,
    Comma,
    Semicolon,
    End,
}

/// A spelling comes before its own prefixes. Full-width forms are what a Chinese keyboard types.
const SYMBOLS: &[(&[&str], Token<'static>)] = &[
    (&["<->", "<-->", "<==>", "<=>", "↔", "⇔"], Token::Iff),
    (&["->", "-->", "=>", "==>", "⟶", "→", "⇒"], Token::Implies),
    (&["<<", "⟨⟨", "⟪", "《", "〈〈", "«", "⟨"], Token::OpenCoalition),
    (&[">>", "⟩⟩", "⟫", "》", "〉〉", "»", "⟩"], Token::CloseCoalition),
    (&["<>", "◇", "◊", "⋄", "♢"], Token::Tense(Tense::Eventually)),
    (&["[]", "□", "◻", "☐"], Token::Tense(Tense::Always)),
    (&["○", "◯", "〇"], Token::Tense(Tense::Next)),
    (&["!=", "≠"], Token::Compare(Comparison::Unequal)),
    (&["<=", "≤"], Token::Compare(Comparison::AtMost)),
    (&[">=", "≥"], Token::Compare(Comparison::AtLeast)),
    (&["==", "="], Token::Compare(Comparison::Equal)),
    (&["<"], Token::Compare(Comparison::Less)),
    (&[">"], Token::Compare(Comparison::Greater)),
    (&["!", "¬", "~", "！"], Token::Not),
    (&["&&", "&", "∧", "/\\", "·", "*"], Token::And),
    (&["||", "|", "∨", "\\/", "+"], Token::Or),
    (&["^", "⊕"], Token::Xor),
    (&["∀"], Token::Paths { every: true }),
    (&["∃"], Token::Paths { every: false }),
    (&["⊤"], Token::Constant(true)),
    (&["⊥"], Token::Constant(false)),
    (&["(", "[", "（"], Token::Open),
    (&[")", "]", "）"], Token::Close),
    (&[",", "，"], Token::Comma),
    (&[";", "；"], Token::Semicolon),
];

/// The tokens of `text[within]`, ending with [`Token::End`]. In an ISPL file `-->` starts a
/// comment, as for MCMAS. Anywhere else it is an arrow.
pub fn tokens(
    text: &str,
    within: Span,
    in_file: bool,
) -> Result<Vec<(Token<'_>, Span)>, Diagnostic<FormulaError>> {
    let mut rest = within.text(text);
    let offset = |rest: &str| within.end as usize - rest.len();
    let mut tokens = Vec::new();
    let mut last_end = within.start as usize;
    loop {
        skip_blanks(&mut rest, in_file);
        let start = offset(rest);
        let Some(first) = rest.chars().next() else {
            tokens.push((Token::End, Span::new(last_end, last_end)));
            return Ok(tokens);
        };
        let Ok(token) = alt((word, number, symbol)).parse_next(&mut rest) else {
            let span = Span::new(start, start + first.len_utf8());
            return Err(Diagnostic::at(
                span,
                FormulaError::StrayCharacter { found: visible(first) },
            ));
        };
        last_end = offset(rest);
        tokens.push((token, Span::new(start, last_end)));
    }
}

/// A character as it can be quoted in a refusal: one that cannot be seen is given by its code.
pub fn visible(letter: char) -> String {
    if letter.is_ascii_graphic() { letter.into() } else { letter.escape_debug().to_string() }
}

/// Skips white space and `--` comments, but outside a file none that looks like an arrow.
pub fn skip_blanks(input: &mut &str, in_file: bool) {
    let blank = take_while(1.., |letter: char| letter.is_whitespace() || letter == '\u{feff}');
    let comment = ("--", take_till(0.., ['\n', '\r'])).take();
    let comment = comment
        .verify(|text: &str| in_file || !text.trim_start_matches(['-', ' ']).starts_with('>'));
    let _: winnow::Result<()> = repeat(0.., alt((blank, comment))).parse_next(input);
}

fn word<'a>(input: &mut &'a str) -> winnow::Result<Token<'a>> {
    let first = one_of(|letter: char| letter.is_alphabetic() && letter != '〇' || letter == '_');
    let rest = take_while(0.., |letter: char| letter.is_alphanumeric() || "_.$@#".contains(letter));
    let word = alt(("CTL*", (first, rest).take())).parse_next(input)?;
    Ok(match word {
        "not" | "NOT" => Token::Not,
        "and" | "AND" => Token::And,
        "or" | "OR" => Token::Or,
        "xor" | "XOR" => Token::Xor,
        "true" => Token::Constant(true),
        "false" => Token::Constant(false),
        _ => Token::Word(word),
    })
}

fn number<'a>(input: &mut &'a str) -> winnow::Result<Token<'a>> {
    let digits = || take_while(1.., '0'..='9');
    (opt('-'), digits(), opt(('.', digits()))).take().map(Token::Number).parse_next(input)
}

fn symbol<'a>(input: &mut &'a str) -> winnow::Result<Token<'a>> {
    for (spellings, token) in SYMBOLS {
        if let Some(rest) = spellings.iter().find_map(|spelling| input.strip_prefix(spelling)) {
            *input = rest;
            return Ok(*token);
        }
    }
    winnow::combinator::fail(input)
}
