//! Declarations of variables, functions and typedefs.

use super::nodes::mentions;
use super::operands::Lvalue;
use super::*;
use crate::syntax::{Specifiers, Storage};

impl Lowerer<'_> {
    pub(super) fn declaration(&mut self, node: &Node) -> Result<()> {
        if node.kind != Kind::Declaration {
            return self.base_type(node).map(drop);
        }
        let specifiers = node.specifiers.clone().unwrap_or_default();
        let base = match (&specifiers.words[..], node.last()) {
            ([word], declarator)
                if &**word == "__auto_type" && declarator.kind == Kind::InitDeclarator =>
            {
                self.unevaluated(|this| this.rvalue(declarator.last()))?.ty
            }
            _ => self.base_type(&node.children[0])?,
        };
        for declarator in &node.children[1..] {
            let Some(name) = nodes::name_of(declarator).map(|name| &name.token) else {
                continue;
            };
            let ty = self.derived_type(base, Some(declarator))?;
            let qualifiers = self.declared_qualifiers(node, Some(declarator));
            self.scope().qualifiers.insert(name.text.clone(), qualifiers);
            if specifiers.storage == Storage::Typedef {
                if specifiers.align > self.types().align(ty) && !self.is_record(ty) {
                    return refuse(name.span, Error::Unsupported { feature: Feature::Attribute });
                }
                self.declare(name, Symbol::Type(ty))?;
            } else if self.signature(ty).is_some() {
                self.declare_function(name, ty)?;
            } else if ty == TypeId::VOID && specifiers.storage != Storage::Extern {
                return refuse(name.span, Error::IncompleteType { ty: self.type_name(ty) });
            } else {
                let is_const = qualifiers.is_const();
                self.declare_variable(
                    name,
                    ty,
                    declarator,
                    &Specifiers { is_const, ..(*specifiers).clone() },
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn declare_function(&mut self, name: &Token, ty: TypeId) -> Result<()> {
        let mut kept = ty;
        if let Some(Symbol::Function(earlier)) = self.lookup(&name.text)
            && let (Some(old), Some(new)) = (self.signature(earlier), self.signature(ty))
        {
            let returns = [old.returns, new.returns]
                .map(|ty| self.types().scalar(ty).filter(|_| ty != TypeId::VOID));
            let counts = [&old.params, &new.params].map(|params| params.as_ref().map(Vec::len));
            let differs = matches!(returns, [Some(old), Some(new)] if old.is_float() != new.is_float())
                || matches!(counts, [Some(old), Some(new)] if old != new)
                || self.is_record(old.returns) != self.is_record(new.returns)
                || old.variadic != new.variadic;
            if differs && self.defined.contains(&name.text) {
                return refuse(name.span, Error::ConflictingTypes { name: name.text.to_string() });
            } else if new.params.is_none() && old.returns == new.returns {
                kept = earlier;
            }
        }
        self.declare(name, Symbol::Function(kept))
    }

    fn declare_variable(
        &mut self,
        name: &Token,
        ty: TypeId,
        declarator: &Node,
        specifiers: &Specifiers,
    ) -> Result<()> {
        let initializer = (declarator.kind == Kind::InitDeclarator).then(|| declarator.last());
        let is_extern = specifiers.storage == Storage::Extern;
        if self.is_variable(ty) && (is_extern || specifiers.storage == Storage::Static) {
            return refuse(declarator.span, Error::NotConstant);
        }
        let var = if is_extern
            && initializer.is_none()
            && matches!(&*name.text, "stdin" | "stdout" | "stderr")
        {
            return Ok(());
        } else if !self.in_library && (is_extern || self.scopes.len() == 1) {
            self.global(name, ty, is_extern && initializer.is_none())?
        } else if specifiers.storage == Storage::Static || self.scopes.len() == 1 {
            let var = self.new_var(name.text.clone(), ty, name.span);
            self.new_static(var);
            var
        } else {
            self.new_local(name.text.clone(), ty, name.span)
        };
        self.declare(name, Symbol::Var(var))?;
        let value = match initializer {
            _ if self.program[var].owner.is_some() => {
                self.begin_local(var, initializer, declarator.span)?
            }
            Some(_) if !self.initialised.insert(var) => {
                return refuse(name.span, Error::Redefinition { name: name.text.to_string() });
            }
            Some(initializer) => self.initialise_static(var, initializer)?,
            None => None,
        };
        if specifiers.is_const && initializer.is_some() {
            let value = value.filter(|_| self.types().scalar(ty).is_some());
            self.read_only.insert(var, value.and_then(|value| self.constants[value.index()]));
            if self.program[var].owner.is_none() {
                self.static_of(var).read_only = true;
            }
        }
        if matches!(self.types()[self.types().innermost(ty)], Type::Record(_))
            && !is_extern
            && self.scopes.len() > 1
        {
            self.size_of(self.types().innermost(ty), name.span)?;
        }
        Ok(())
    }

    /// All the declarations of a name with linkage are one variable.
    fn global(&mut self, name: &Token, ty: TypeId, is_mere_declaration: bool) -> Result<VarId> {
        let var = match self.globals.get(&name.text) {
            Some(&var) => var,
            None => {
                let var = self.new_var(name.text.clone(), ty, name.span);
                self.program[var].scope = Span { start: 0, end: u32::MAX };
                self.new_static(var).arbitrary = Some(self.new_site());
                self.globals.insert(name.text.clone(), var);
                var
            }
        };
        self.adopt_type(var, ty);
        let old = self.program[var].ty;
        let points_to_function = |ty| self.types().element(ty).and_then(|ty| self.signature(ty));
        if old != ty
            && points_to_function(old).and(points_to_function(ty)).is_none()
            && !(self.is_array(ty)
                && self.types().element(old) == self.types().element(ty)
                && self.is_array(old))
        {
            return refuse(name.span, Error::ConflictingTypes { name: name.text.to_string() });
        } else if self.types().size(old).is_none() {
            self.program[var].ty = ty;
        }
        if !is_mere_declaration {
            self.static_of(var).arbitrary = None;
        }
        Ok(var)
    }

    pub(super) fn new_static(&mut self, var: VarId) -> &mut Static {
        self.static_indices.insert(var, self.program.statics.len());
        self.program.statics.push(Static { var, ..Static::default() });
        self.static_of(var)
    }

    pub(super) fn static_of(&mut self, var: VarId) -> &mut Static {
        &mut self.program.statics[self.static_indices[&var]]
    }

    /// Starts an automatic variable's life. Gives the value of a scalar that has one.
    fn begin_local(
        &mut self,
        var: VarId,
        initializer: Option<&Node>,
        span: Span,
    ) -> Result<Option<ExprId>> {
        let Var { ty, ref name, .. } = self.program[var];
        let is_open =
            matches!(self.types()[ty], Type::Array(_, Length::Unknown)) && initializer.is_some();
        // In `int x = x + 1;` the arbitrary first value is read, so it must stay.
        let zeroed = initializer
            .is_some_and(|node| self.types().scalar(ty).is_none() || !mentions(node, name));
        let size =
            if is_open { self.number(0, TypeId::SIZE, span) } else { self.size_of(ty, span)? }.expr;
        self.emit(InstrKind::Declare { var, size, zeroed }, span);
        self.begin_lifetime(var, size);
        let Some(initializer) = initializer else { return Ok(None) };
        let value = self.initialise_local(var, initializer, span)?;
        if is_open {
            let known = self.size_of(self.program[var].ty, span)?.expr;
            self.program[size] = self.program[known];
        }
        Ok(value)
    }

    pub(super) fn compound_literal(&mut self, node: &Node) -> Result<Lvalue> {
        let ty = self.type_of_descriptor(&node.children[0])?;
        let var = self.temporary(ty, node.span);
        if self.scopes.len() == 1 {
            self.program[var].owner = None;
            self.new_static(var);
            self.initialise_static(var, node.last())?;
        } else {
            self.program[var].plain = None;
            self.begin_local(var, Some(node.last()), node.span)?;
        }
        Ok(self.variable(var, node.span))
    }
}
