//! Scopes, and what a name means. One that the program does not declare is sought in the library.

use super::operands::{Lvalue, Operand};
use super::scope::{Scope, Symbol};
use super::*;
use crate::{library, preprocess};

impl Lowerer<'_> {
    pub(super) fn lookup(&self, name: &str) -> Option<Symbol> {
        self.scopes.iter().rev().find_map(|scope| scope.names.get(name).copied())
    }

    pub(super) fn scope(&mut self) -> &mut Scope {
        let innermost = self.scopes.len() - 1;
        &mut self.scopes[innermost]
    }

    pub(super) fn declare(&mut self, name: &Token, symbol: Symbol) -> Result<()> {
        match (self.scope().names.insert(name.text.clone(), symbol), symbol) {
            (None, _)
            | (Some(Symbol::Function(_)), Symbol::Function(_))
            | (Some(Symbol::Type(_)), Symbol::Type(_)) => Ok(()),
            (Some(Symbol::Var(old)), Symbol::Var(new)) if old == new => Ok(()),
            _ => refuse(name.span, Error::Redefinition { name: name.text.to_string() }),
        }
    }

    pub(super) fn named(&mut self, name: &Token) -> Result<Operand> {
        let span = name.span;
        let symbol = match self.lookup(&name.text) {
            None if matches!(&*name.text, "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__") => {
                let function = self.program.functions.get(self.body.id.index());
                let text = format!("\"{}\"", function.map_or("", |function| &function.name));
                return Ok(Operand::Place(self.string_literal(&text, span)));
            }
            None => self.library_symbol(&name.text)?,
            declared => declared,
        };
        Ok(match symbol {
            Some(Symbol::Var(var)) => Operand::Place(self.variable(var, span)),
            Some(Symbol::Constant(Value { expr, ty })) => {
                self.note_rounding(ty, span);
                Operand::Value(self.value(self.program[expr].kind, ty, span))
            }
            Some(Symbol::Function(ty)) => {
                let id = self.function_for(name, ty)?;
                self.program[id].address_taken = true;
                let address = self.expr(ExprKind::Function(id), Scalar::Pointer, span);
                Operand::Place(Lvalue::at(address, ty, false, span))
            }
            Some(Symbol::Type(_)) | None => return self.unknown_name(name),
        })
    }

    fn unknown_name<T>(&self, name: &Token) -> Result<T> {
        let declared =
            self.scopes.iter().flat_map(|scope| scope.names.keys()).map(|known| &**known);
        let misspelt = crate::misspelling(
            &name.text,
            name.span,
            declared.chain(["NULL", "EOF", "true", "false"]),
        );
        let unknown =
            || Diagnostic::at(name.span, Error::UnknownName { name: name.text.to_string() });
        Err(Box::new(misspelt.unwrap_or_else(unknown)))
    }

    /// Runs `lower` among the library's names, which the user's neither hide nor see.
    pub(super) fn within_library<T>(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let was_in_library = std::mem::replace(&mut self.in_library, true);
        if !was_in_library {
            std::mem::swap(&mut self.scopes, &mut self.other_scopes);
        }
        let inner = self.scopes.split_off(1);
        let result = lower(self);
        self.scopes.extend(inner);
        if !was_in_library {
            std::mem::swap(&mut self.scopes, &mut self.other_scopes);
        }
        self.in_library = was_in_library;
        result
    }

    /// What the library means by a name. Its text is parsed now, if this is the first use.
    pub(super) fn library_symbol(&mut self, name: &str) -> Result<Option<Symbol>> {
        self.within_library(|this| {
            if let Some(symbol) = this.lookup(name) {
                return Ok(Some(symbol));
            }
            if let Some(ty) = library::simple_type(name, this.types()) {
                return Ok(Some(Symbol::Type(ty)));
            }
            if let Some(text) = library::constant(name) {
                let statement = this.parse_library(&format!("({text});"))?;
                let value = this.unevaluated(|this| this.rvalue(&statement.children[0]))?;
                let Some(constant) = this.constants[value.expr.index()] else { return Ok(None) };
                let expr = this.literal(constant.number, this.scalar(value.ty), Span::default());
                this.scope().names.insert(name.into(), Symbol::Constant(Value { expr, ..value }));
            } else if let Some(text) = library::item(name) {
                let item = this.parse_library(&text)?;
                this.unevaluated(|this| this.library_item(item))?;
            }
            Ok(this.lookup(name))
        })
    }

    fn parse_library(&mut self, text: &str) -> Result<Node> {
        let options = Options { data_model: self.options.data_model, ..Options::default() };
        let mut tokens = preprocess::preprocess(text, &options)?.swap_remove(0);
        tokens.iter_mut().for_each(|token| token.span = Span::default());
        Ok(self.parser.parse(&tokens)?.swap_remove(0))
    }

    fn library_item(&mut self, item: Node) -> Result<()> {
        if item.kind != Kind::FunctionDefinition {
            return self.declaration(&item);
        }
        let id = self.declare_definition(&item)?;
        self.pending.push((id, Some(item)));
        Ok(())
    }
}
