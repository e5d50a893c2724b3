//! Writes the skeleton of a program, with `words`, `declarations` and `specifiers`.
//!
//! This pass only follows brackets and notes which names are types. It never judges the syntax:
//! what it does not recognise goes through for the parser to reject.

use super::piece::Piece;
use crate::preprocess::{Token, TokenKind};
use crate::{Result, library, limits, refuse};
use rustc_hash::FxHashMap;
use stepcheck_protocol::c::Error;

/// What the innermost bracket holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    File,
    Block,
    Members,
    /// The parentheses of `for`.
    Clauses,
    Expression,
    /// The arguments of `va_arg` and the like, some of which are types.
    TypeArguments,
}

pub struct Skeleton<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub(super) tokens: &'a [Token],
    pub(super) at: usize,
    /// Whether each name in scope is a type.
    pub(super) scopes: Vec<FxHashMap<&'a str, bool>>,
    /// How often each word occurs, in a file long enough to hold a preprocessed header.
    pub(super) mentions: FxHashMap<&'a str, u32>,
    pub(super) has_main: bool,
    depth: usize,
}

impl<'a> Skeleton<'a> {
    pub fn of(tokens: &'a [Token]) -> Result<Self> {
        let mut mentions = FxHashMap::default();
        if tokens.len() > 1500 {
            for word in tokens.iter().filter(|token| token.kind == TokenKind::Word) {
                *mentions.entry(&*word.text).or_default() += 1;
            }
        }
        let mut skeleton = Self {
            pieces: Vec::with_capacity(tokens.len()),
            tokens,
            at: 0,
            scopes: vec![FxHashMap::default()],
            mentions,
            has_main: tokens.windows(2).any(|pair| pair[0].is("main") && pair[1].is("(")),
            depth: 0,
        };
        while skeleton.at < tokens.len() {
            skeleton.scan(Context::File, &[])?;
            skeleton.keep();
        }
        Ok(skeleton)
    }

    pub(super) fn peek(&self, ahead: usize) -> &'a str {
        self.tokens.get(self.at + ahead).map_or("", |token| &token.text)
    }

    pub(super) fn is_name(&self, ahead: usize) -> bool {
        let token = self.tokens.get(self.at + ahead);
        token.is_some_and(|word| word.kind == TokenKind::Word && !is_keyword(&word.text))
    }

    pub(super) fn is_type_name(&self, name: &str) -> bool {
        let declared = self.scopes.iter().rev().find_map(|scope| scope.get(name));
        declared.copied().unwrap_or_else(|| library::is_type(name))
    }

    pub(super) fn refuse_here<T>(&self, error: Error) -> Result<T> {
        refuse(self.tokens[self.at.min(self.tokens.len() - 1)].span, error)
    }

    /// Adds a piece that the source lacks, at the next token.
    pub(super) fn insert(&mut self, spelling: &'a str) {
        let at = self.at.min(self.tokens.len() - 1);
        self.pieces.push(Piece { spelling, tokens: &self.tokens[at..=at], specifiers: None });
    }

    /// Takes the next token, spelling it differently.
    pub(super) fn replace(&mut self, spelling: &'a str) {
        if self.at < self.tokens.len() {
            self.insert(spelling);
            self.at += 1;
        }
    }

    pub(super) fn keep(&mut self) {
        self.replace(self.peek(0));
    }

    pub(super) fn keep_if(&mut self, text: &str) -> bool {
        let matches = self.peek(0) == text;
        if matches {
            self.keep();
        }
        matches
    }

    /// How far ahead the token after the bracket that opens `ahead` lies.
    pub(super) fn past_brackets(&self, ahead: usize) -> usize {
        ahead + super::contracts::bracketed(self.tokens.get(self.at + ahead..).unwrap_or_default())
    }

    pub(super) fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth > limits::BRACKET_DEPTH {
            return self.refuse_here(Error::NestedTooDeeply { limit: limits::BRACKET_DEPTH });
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }

    /// Goes on up to a closing bracket, or one of `stops`.
    pub(super) fn scan(&mut self, context: Context, stops: &[&str]) -> Result<()> {
        while let Some(token) = self.tokens.get(self.at) {
            let text = &*token.text;
            match token.kind {
                _ if matches!(text, ")" | "]" | "}") || stops.contains(&text) => break,
                _ if context == Context::File && self.omits_int() => self.declaration(context)?,
                TokenKind::Word => self.word(context)?,
                TokenKind::Number | TokenKind::Char => self.replace("0"),
                TokenKind::Text => {
                    let rest = &self.tokens[self.at..];
                    let count = rest.iter().take_while(|next| next.kind == TokenKind::Text).count();
                    self.pieces.push(Piece {
                        spelling: "0",
                        tokens: &rest[..count],
                        specifiers: None,
                    });
                    self.at += count;
                }
                _ => self.punctuator(context)?,
            }
        }
        Ok(())
    }

    fn punctuator(&mut self, context: Context) -> Result<()> {
        match self.peek(0) {
            "[" if self.peek(1) == "[" => self.at += self.past_brackets(0),
            "[" if matches!(self.previous(), "{" | ",") => {
                self.brackets(Context::Expression)?;
                // gcc still takes `{ [1] 42 }` for `{ [1] = 42 }`.
                if !matches!(self.peek(0), "=" | "[" | ".") {
                    self.insert("=");
                }
            }
            "[" if self.peek(2) == "," => {
                // `a[i, j]`, a slip for `a[i][j]`, is valid C that the grammar lacks.
                self.keep();
                self.insert("(");
                self.nested(|inside| inside.scan(Context::Expression, &[]))?;
                self.insert(")");
                self.keep();
            }
            "(" | "[" => self.brackets(Context::Expression)?,
            "{" if context == Context::Expression && self.previous() != "(" => {
                self.brackets(Context::Expression)?;
            }
            "{" => self.block(Vec::new())?,
            "." | "->" if self.is_name(1) => {
                self.keep();
                self.replace("x");
            }
            ";" if context == Context::Members => self.at += 1,
            "#" | "##" => return self.unexpected(),
            _ if self.tokens[self.at].kind == TokenKind::Stray => return self.unexpected(),
            _ => self.keep(),
        }
        Ok(())
    }

    pub(super) fn unexpected(&self) -> Result<()> {
        self.refuse_here(Error::Unexpected { found: self.peek(0).into() })
    }

    pub(super) fn previous(&self) -> &'a str {
        self.pieces.last().map_or(";", |piece| piece.spelling)
    }

    pub(super) fn brackets(&mut self, context: Context) -> Result<()> {
        self.keep();
        self.nested(|inside| inside.scan(context, &[]))?;
        self.keep();
        Ok(())
    }

    pub(super) fn block(&mut self, params: Vec<&'a str>) -> Result<()> {
        self.scopes.push(params.into_iter().map(|name| (name, false)).collect());
        self.brackets(Context::Block)?;
        self.scopes.pop();
        Ok(())
    }
}

pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "if" | "else"
            | "while"
            | "do"
            | "for"
            | "switch"
            | "case"
            | "default"
            | "break"
            | "continue"
            | "return"
            | "goto"
            | "sizeof"
            | "_Generic"
    ) || super::piece::is_specifier_keyword(word)
}
