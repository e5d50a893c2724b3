//! A macro as it was defined, and tokens as they are spelled.

use super::Token;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub struct Macro {
    /// The place of each. `None` for an object-like macro.
    pub(super) params: Option<FxHashMap<Rc<str>, usize>>,
    pub(super) is_variadic: bool,
    pub(super) body: Vec<Token>,
}

/// Tokens as text, with one space wherever they had any.
pub fn spell(tokens: &[Token]) -> String {
    spell_with(tokens, |token| token.text.to_string())
}

pub(super) fn spell_with(tokens: &[Token], text: impl Fn(&Token) -> String) -> String {
    let spaced = tokens.iter().enumerate().map(|(index, token)| {
        let gap = if index > 0 && token.follows_space { " " } else { "" };
        format!("{gap}{}", text(token))
    });
    spaced.collect()
}
