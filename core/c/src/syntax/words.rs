//! Writes the skeleton of what a word starts: a statement, a label, a declaration or an operand.

use super::skeleton::{Context, Skeleton, is_keyword};
use crate::Result;
use stepcheck_protocol::c::{Error, Feature};

impl Skeleton<'_> {
    pub(super) fn word(&mut self, context: Context) -> Result<()> {
        let holds_statements = matches!(context, Context::File | Context::Block);
        let starts_statement =
            matches!(self.previous(), ";" | "{" | "}" | ":" | ")" | "else" | "do");
        let (word, next) = (self.peek(0), self.peek(1));
        match word {
            "__extension__" => self.at += 1,
            "__label__" => {
                self.at += self.tokens[self.at..].iter().take_while(|t| !t.is(";")).count()
            }
            "asm" | "__asm" | "__asm__" if next == "(" || self.is_specifier(1) => {
                self.assembly()?
            }
            "for" if next == "(" => {
                self.keep();
                self.for_clauses()?;
            }
            "if" | "while" | "switch" if is_ctype_macro(next) && self.peek(2) == "(" => {
                self.replace(if word == "if" { "if" } else { "while" });
                self.insert("(");
                self.replace("0");
                self.brackets(Context::Expression)?;
                self.at -= 1;
                self.replace(")");
            }
            // The grammar wants braces after `switch`, and lets `case` swallow what follows.
            // Both have the shape of `while (...) statement`.
            "switch" => self.replace("while"),
            "case" if holds_statements => self.case()?,
            "default" if !holds_statements => self.implicit_type(1),
            "goto" if next == "*" => return self.unsupported(Feature::ComputedGoto),
            "goto" if self.is_name(1) => {
                self.keep();
                self.replace("x");
            }
            "sizeof" | "_Alignof" | "__alignof__" | "__alignof" => self.replace("sizeof"),
            "alignof" if next == "(" => self.replace("sizeof"),
            "va_arg"
            | "__builtin_va_arg"
            | "offsetof"
            | "__builtin_offsetof"
            | "__builtin_types_compatible_p"
                if next == "(" =>
            {
                self.replace("0");
                self.brackets(Context::TypeArguments)?;
            }
            "_Static_assert" | "static_assert" if context == Context::Members => {
                self.at += self.past_brackets(1);
            }
            _ if holds_statements
                && starts_statement
                && next == ":"
                && (self.is_name(0) || word == "default") =>
            {
                self.replace("x");
                self.keep();
                self.after_label();
            }
            "__attribute__" if self.peek(self.past_brackets(1)) == ";" => {
                self.at += self.past_brackets(1);
            }
            _ if self.is_specifier(0) => self.declaration(context)?,
            _ if is_keyword(word) => self.keep(),
            _ if self.is_name(1)
                && (starts_statement || context == Context::Clauses && self.previous() == "(")
                && !self.tokens[self.at + 1].starts_line =>
            {
                return self.unknown_type();
            }
            _ if context == Context::Members && starts_statement => return self.unknown_type(),
            // A number cannot be assigned to, and before `=` a name is not ambiguous.
            _ if next.ends_with('=') && !matches!(next, "==" | "!=" | "<=" | ">=") => {
                self.replace("x")
            }
            _ => self.replace("0"),
        }
        Ok(())
    }

    pub(super) fn unknown_type(&self) -> Result<()> {
        self.refuse_here(Error::UnknownType { name: self.peek(0).into() })
    }

    pub(super) fn unsupported(&self, feature: Feature) -> Result<()> {
        self.refuse_here(Error::Unsupported { feature })
    }

    /// What the clauses declare may hide a type, but only to the end of the loop's body.
    fn for_clauses(&mut self) -> Result<()> {
        self.scopes.push(Default::default());
        self.brackets(Context::Clauses)?;
        let declared = self.scopes.pop().unwrap_or_default();
        if declared.keys().any(|name| self.is_type_name(name)) {
            self.scopes.push(declared);
            match self.peek(0) {
                "{" => self.block(Vec::new())?,
                _ => self.nested(|body| body.scan(Context::Block, &[";"]))?,
            }
            self.scopes.pop();
        }
        Ok(())
    }

    fn case(&mut self) -> Result<()> {
        self.replace("while");
        self.insert("(");
        let mut open_questions = 0;
        loop {
            self.nested(|inside| inside.scan(Context::Expression, &[":", "?", "...", ";"]))?;
            match self.peek(0) {
                "..." => {
                    self.replace(",");
                    continue;
                }
                "?" => open_questions += 1,
                ":" if open_questions > 0 => open_questions -= 1,
                ":" => break,
                found => {
                    return self
                        .refuse_here(Error::Expected { token: ":".into(), found: found.into() });
                }
            }
            self.keep();
        }
        self.replace(")");
        self.after_label();
        Ok(())
    }

    /// gcc lets a label end a block, or stand before a declaration.
    fn after_label(&mut self) {
        if self.peek(0) == "}" || self.is_specifier(0) && self.peek(1) != ":" {
            self.insert(";");
        }
    }

    /// Only an empty template with no outputs, which is a mere barrier, is accepted.
    fn assembly(&mut self) -> Result<()> {
        let open = if self.peek(1) == "(" { 1 } else { 2 };
        let has_outputs = self.peek(open + 2) == ":" && !matches!(self.peek(open + 3), ":" | ")");
        if self.peek(open + 1) != "\"\"" || has_outputs || !matches!(self.peek(open + 2), ":" | ")")
        {
            return self.unsupported(Feature::Assembly);
        }
        self.at += self.past_brackets(open);
        Ok(())
    }
}

/// In glibc these are macros with brackets around them, so gcc accepts `if isdigit(c) …`.
fn is_ctype_macro(name: &str) -> bool {
    const CLASSES: &str =
        "alnum alpha ascii blank cntrl digit graph lower print punct space upper xdigit";
    name.strip_prefix("is").is_some_and(|class| CLASSES.split(' ').any(|known| known == class))
}
