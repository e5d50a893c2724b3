//! Writes the skeleton of declarations, and learns from them which names are types.

use super::piece::{Specifiers, Storage};
use super::skeleton::{Context, Skeleton};
use crate::Result;
use std::rc::Rc;

#[derive(Default)]
struct Declarator<'a> {
    name: Option<&'a str>,
    /// The names of its parameters, if it has a parameter list.
    params: Option<Vec<&'a str>>,
    /// The list is of bare names, as in `f(a, b) char a; {`.
    is_old_style: bool,
}

impl<'a> Skeleton<'a> {
    pub(super) fn declare(&mut self, name: &'a str, is_type: bool) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name, is_type);
        }
    }

    /// Whether a declaration with no type starts here, outside any function. Without a `main`,
    /// `x = 1;` is rather a bare statement.
    pub(super) fn omits_int(&self) -> bool {
        let name = usize::from(self.peek(0) == "*");
        if !matches!(self.previous(), ";" | "}") || !self.is_name(name) || self.is_specifier(name) {
            return false;
        }
        match self.peek(name + 1) {
            _ if matches!(self.peek(0), "_Static_assert" | "static_assert" | "asm" | "__asm__") => {
                false
            }
            "(" => {
                let after = self.past_brackets(name + 1);
                self.has_main || self.peek(after) == "{" || self.is_specifier(after)
            }
            ";" | "," | "=" | "[" => self.has_main,
            _ => false,
        }
    }

    /// A declaration or function definition; in an expression, the name of a type.
    pub(super) fn declaration(&mut self, context: Context) -> Result<()> {
        if matches!(context, Context::Expression | Context::TypeArguments) {
            let is_argument = context == Context::TypeArguments;
            if is_argument {
                self.insert("sizeof");
                self.insert("(");
            }
            self.nested(|inside| {
                let mut specifiers = inside.specifiers()?;
                inside.declarator(&mut specifiers)
            })?;
            if is_argument {
                self.insert(")");
            }
            return Ok(());
        }
        self.nested(|inside| inside.declarators(context))
    }

    fn declarators(&mut self, context: Context) -> Result<()> {
        let first_piece = self.pieces.len();
        let mut specifiers = self.specifiers()?;
        let mut is_unused = context == Context::File && self.previous() != "}";
        loop {
            let mut attributes = specifiers.clone();
            let declarator = self.declarator(&mut attributes)?;
            if (&attributes.words, attributes.align, attributes.is_packed)
                != (&specifiers.words, specifiers.align, specifiers.is_packed)
            {
                specifiers = Specifiers {
                    is_const: specifiers.is_const,
                    is_volatile: specifiers.is_volatile,
                    ..attributes
                };
                self.pieces[first_piece].specifiers = Some(Rc::new(specifiers.clone()));
            }
            match declarator.name {
                Some(_) if context == Context::Members => {}
                Some(name) => self.declare(name, specifiers.storage == Storage::Typedef),
                // The grammar wants a name for a padding bit-field, whose token is the colon.
                None if self.peek(0) == ":" => self.insert("x"),
                None => {}
            }
            is_unused &= specifiers.storage != Storage::Static
                && (specifiers.storage != Storage::Automatic || declarator.params.is_some())
                && declarator.name.is_some_and(|name| self.mentions.get(name) == Some(&1));
            if let Some(params) = declarator.params {
                // A header's inline function may hold what cannot be modelled, and is seldom used.
                let is_reserved_and_unused = declarator.name.is_some_and(|name| {
                    name.starts_with("__")
                        && !name.starts_with("__VERIFIER")
                        && self.mentions.get(name) == Some(&1)
                });
                if self.peek(0) == "{"
                    && is_reserved_and_unused
                    && specifiers.storage != Storage::Automatic
                {
                    self.at += self.past_brackets(0);
                    self.pieces.truncate(first_piece);
                    return Ok(());
                } else if self.peek(0) == "{" {
                    return self.block(params);
                } else if declarator.is_old_style && self.is_specifier(0) {
                    return self.old_style_body(params);
                }
            }
            if self.keep_if("=") || self.keep_if(":") {
                self.scan(Context::Expression, &[",", ";", "__attribute__"])?;
                self.qualifiers(&mut Specifiers::default())?;
            }
            if !self.keep_if(",") {
                break;
            }
        }
        // Most of a preprocessed header is never used, and need not be parsed.
        if self.keep_if(";") && is_unused {
            self.pieces.truncate(first_piece);
        }
        Ok(())
    }

    /// Writes `f(a) char a; {...}` as `f(int a) { { char a; } {...} }`.
    fn old_style_body(&mut self, params: Vec<&'a str>) -> Result<()> {
        self.insert("{");
        self.insert("{");
        self.scopes.push(Default::default());
        self.scan(Context::Block, &["{"])?;
        self.scopes.pop();
        self.insert("}");
        self.block(params)?;
        self.at -= 1;
        self.replace("}");
        Ok(())
    }

    fn declarator(&mut self, attributes: &mut Specifiers) -> Result<Declarator<'a>> {
        self.qualifiers(attributes)?;
        while self.keep_if("*") {
            // The qualifiers after a `*` are the pointer's own, and go with that piece.
            let mut own = Specifiers { is_const: false, is_volatile: false, ..attributes.clone() };
            self.qualifiers(&mut own)?;
            if own.is_const || own.is_volatile {
                let star = self.pieces.len() - 1;
                self.pieces[star].specifiers = Some(Rc::new(own.clone()));
            }
            *attributes = own;
        }
        let mut found = Declarator::default();
        let is_grouped =
            matches!(self.peek(1), "*" | "(" | "[" | "__attribute__" | "__cdecl" | "__stdcall")
                || self.is_name(1) && !self.is_specifier(1);
        if self.is_name(0) {
            found.name = Some(self.peek(0));
            self.replace("x");
        } else if is_grouped && self.keep_if("(") {
            found = self.nested(|inside| inside.declarator(attributes))?;
            self.keep_if(")");
        }
        loop {
            if self.keep_if("[") {
                while matches!(
                    self.peek(0),
                    "static" | "const" | "volatile" | "restrict" | "__restrict"
                ) {
                    self.at += 1;
                }
                // In a prototype, `[*]` is a variable length that does not matter.
                if (self.peek(0), self.peek(1)) == ("*", "]") {
                    self.replace("0");
                }
                self.nested(|inside| inside.scan(Context::Expression, &[]))?;
                self.keep_if("]");
            } else if self.keep_if("(") {
                let is_old_style = self.is_name(0) && !self.is_specifier(0);
                let params = self.nested(Self::parameters)?;
                if found.params.is_none() {
                    (found.params, found.is_old_style) = (Some(params), is_old_style);
                }
            } else {
                self.qualifiers(attributes)?;
                return Ok(found);
            }
        }
    }

    fn parameters(&mut self) -> Result<Vec<&'a str>> {
        let mut names = Vec::new();
        while self.is_name(0) || self.is_specifier(0) {
            if !self.is_specifier(0) && self.peek(1) == "*" {
                self.unknown_type()?;
            }
            let mut specifiers = self.specifiers()?;
            names.extend(self.declarator(&mut specifiers)?.name);
            if !self.keep_if(",") {
                break;
            }
        }
        self.keep_if("...");
        self.keep_if(")");
        Ok(names)
    }
}
