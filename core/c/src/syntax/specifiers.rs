//! Reads the words that start a declaration, which the parser sees as one `int` or `struct`.

use super::piece::{Specifiers, Storage, is_qualifier, is_specifier_keyword, is_type_word};
use super::skeleton::{Context, Skeleton};
use crate::Result;
use std::rc::Rc;
use stepcheck_protocol::c::Feature;

impl Skeleton<'_> {
    pub(super) fn is_specifier(&self, ahead: usize) -> bool {
        let word = self.peek(ahead);
        is_specifier_keyword(word) || self.is_name(ahead) && self.is_type_name(word)
    }

    /// Writes an `int` that stands for the next `length` tokens.
    pub(super) fn implicit_type(&mut self, length: usize) {
        self.insert("int");
        self.at += length;
    }

    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let (start, piece) = (self.at, self.pieces.len());
        let mut found = Specifiers::default();
        loop {
            self.qualifiers(&mut found)?;
            let word = self.peek(0);
            let is_tagged = self.pieces.len() > piece;
            let has_type = is_tagged || !found.words.is_empty();
            match word {
                "static" => found.storage = Storage::Static,
                "extern" => found.storage = Storage::Extern,
                "typedef" => found.storage = Storage::Typedef,
                _ if has_type && matches!(word, "struct" | "union" | "enum")
                    || is_tagged && is_type_word(word) =>
                {
                    let before = self.tokens[self.at - 1].span;
                    return Err(super::repair::missing(";", before, &self.tokens[self.at]).into());
                }
                "struct" | "union" | "enum" => {
                    self.tagged(&mut found)?;
                    continue;
                }
                "typeof" | "__typeof" | "__typeof__" if self.peek(1) == "(" => {
                    found.is_typeof = true;
                    self.replace("enum");
                    ["{", "x", "=", "sizeof"].into_iter().for_each(|piece| self.insert(piece));
                    self.brackets(Context::Expression)?;
                    self.insert("}");
                    continue;
                }
                // `unsigned long long int` is the longest.
                _ if is_type_word(word) && found.words.len() == 4 => self.unexpected()?,
                _ if is_type_word(word)
                    || !has_type && self.is_name(0) && self.is_type_name(word) =>
                {
                    found.words.push(self.tokens[self.at].text.clone());
                }
                _ if is_specifier_keyword(word) => {}
                _ if !has_type && self.is_name(0) && self.is_name(1) => self.unknown_type()?,
                _ => break,
            }
            self.at += 1;
        }
        if self.pieces.len() == piece {
            self.implicit_type(0);
            if self.at > start {
                self.pieces[piece].tokens = &self.tokens[start..self.at];
            }
        }
        self.pieces[piece].specifiers = Some(Rc::new(found.clone()));
        Ok(found)
    }

    /// Skips qualifiers and attributes, noting those that matter.
    pub(super) fn qualifiers(&mut self, found: &mut Specifiers) -> Result<()> {
        loop {
            match self.peek(0) {
                "__attribute__" | "__attribute" | "__declspec" | "_Alignas" | "__asm__"
                | "__asm" | "asm"
                    if self.peek(1) == "(" =>
                {
                    let end = self.at + self.past_brackets(1);
                    while self.at < end {
                        self.attribute(found)?;
                        self.at += 1;
                    }
                }
                word if is_qualifier(word) => {
                    found.is_const |= word.contains("const");
                    found.is_volatile |= word.contains("volatile");
                    self.at += 1;
                }
                _ => return Ok(()),
            }
        }
    }

    fn attribute(&self, found: &mut Specifiers) -> Result<()> {
        let argument = self.peek(2).trim_matches('_');
        match self.peek(0).trim_matches('_') {
            "packed" => found.is_packed = true,
            "aligned" | "Alignas" => {
                let align = argument.parse().ok().filter(|&align: &u32| align.is_power_of_two());
                found.align = match argument {
                    "char" => 1,
                    "short" => 2,
                    "int" | "unsigned" | "float" => 4,
                    "double" | "long" if self.peek(3) != "double" => 8,
                    _ => align.map_or(16, u64::from),
                };
            }
            "mode" => {
                let word = match argument {
                    "QI" | "byte" => "char",
                    "HI" => "short",
                    "SI" => "int",
                    "DI" => "__int64",
                    "word" | "pointer" => "long",
                    _ => "__int128",
                };
                found.words.retain(|kept| &**kept == "unsigned");
                found.words.push(word.into());
            }
            "vector_size" | "cleanup" | "constructor" | "destructor" | "alias" => {
                self.unsupported(Feature::Attribute)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// `struct`, `union` or `enum`, with its tag and body.
    fn tagged(&mut self, found: &mut Specifiers) -> Result<()> {
        let is_enum = self.peek(0) == "enum";
        self.keep();
        self.qualifiers(found)?;
        if self.is_name(0) {
            self.replace("x");
        }
        if self.peek(0) != "{" {
            return Ok(());
        }
        if !is_enum {
            return self.brackets(Context::Members);
        }
        self.keep();
        while self.is_name(0) {
            self.declare(self.peek(0), false);
            self.replace("x");
            self.qualifiers(&mut Specifiers::default())?;
            self.nested(|inside| inside.scan(Context::Expression, &[",", ";"]))?;
            self.keep_if(",");
        }
        self.keep_if("}");
        Ok(())
    }
}
