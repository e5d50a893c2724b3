//! The items of a file, and the bodies of functions.

use super::*;

impl Lowerer<'_> {
    pub(super) fn file(&mut self, items: &[Node]) -> Result<()> {
        let declares = |item: &Node| {
            matches!(
                item.kind,
                Kind::Declaration
                    | Kind::RecordSpecifier
                    | Kind::EnumSpecifier
                    | Kind::PrimitiveType
            )
        };
        let is_empty =
            |item: &Node| item.kind == Kind::ExpressionStatement && item.children.is_empty();
        let asserts = |item: &Node| matches!(&*item.token.text, "_Static_assert" | "static_assert");
        let is_statement = |item: &Node| {
            !declares(item)
                && !is_empty(item)
                && !asserts(item)
                && item.kind != Kind::FunctionDefinition
        };
        // Bare statements are the body of `main`, with the declarations that no function can see.
        let has_main = self.defined.contains("main");
        let is_snippet = !has_main && (self.defined.is_empty() || items.iter().any(is_statement));
        let after_functions = items
            .iter()
            .rposition(|item| item.kind == Kind::FunctionDefinition)
            .map_or(0, |last| last + 1);
        let mut bare = Vec::new();
        self.body = Body::new(FunctionId::default(), TypeId::VOID, Span::default());
        for (index, item) in items.iter().enumerate() {
            match item.kind {
                _ if is_snippet && (index >= after_functions || is_statement(item)) => {
                    bare.push(item)
                }
                _ if is_statement(item) => {
                    return refuse(item.token.span, Error::StatementOutsideFunction);
                }
                Kind::FunctionDefinition => {
                    let id = self.declare_definition(item)?;
                    self.define(id, item)?;
                }
                _ => self.statement(item)?,
            }
        }
        match bare.iter().map(|item| item.span).reduce(Span::cover) {
            Some(span) => self.snippet(&bare, span),
            None => Ok(()),
        }
    }

    /// gcc lets one function be defined in another. It is taken as one of the file's, so it may
    /// not use the outer one's automatic variables.
    pub(super) fn nested_function(&mut self, definition: &Node) -> Result<()> {
        let declarator = &definition.children[1];
        let name = nodes::name_of(declarator).map(|name| name.token.text.clone());
        // `main` within a function means that a brace is missing, as does a name declared ahead.
        if !name.is_some_and(|name| {
            &*name != "main" && self.lookup(&name).is_none() && self.defined.insert(name)
        }) {
            return refuse(declarator.span, Error::NestedFunction);
        }
        let id = self.declare_definition(definition)?;
        self.define(id, definition)?;
        let mut uses_outer = false;
        for block in &self.program[id].blocks {
            let is_outer = |var: VarId| self.program[var].owner.is_some_and(|owner| owner != id);
            let operands = block.instrs.iter().flat_map(|instr| instr.kind.operands());
            for operand in operands.chain(block.exit.kind.operand()) {
                self.program.walk(operand, &mut |expr| {
                    uses_outer |= matches!(expr.kind, ExprKind::Var(var) | ExprKind::AddressOf(var) if is_outer(var));
                });
            }
            uses_outer |= block.instrs.iter().flat_map(|instr| instr.kind.written()).any(is_outer);
        }
        if uses_outer { refuse(declarator.span, Error::NestedFunction) } else { Ok(()) }
    }

    fn snippet(&mut self, statements: &[&Node], span: Span) -> Result<()> {
        let ty = self.unprototyped(TypeId::INT);
        let id = self.function_id(&"main".into(), ty, false);
        self.build(id, span, |this| {
            statements.iter().try_for_each(|statement| this.statement(statement))
        })
    }

    /// The type of `returns f()`.
    pub(super) fn unprototyped(&mut self, returns: TypeId) -> TypeId {
        self.program.types.intern(Type::Function(Rc::new(Signature {
            returns,
            params: None,
            variadic: false,
        })))
    }

    pub(super) fn function_id(
        &mut self,
        name: &Rc<str>,
        ty: TypeId,
        is_library: bool,
    ) -> FunctionId {
        *self.function_ids.entry((name.clone(), is_library)).or_insert_with(|| {
            self.program.functions.push(Function {
                name: name.clone(),
                is_library,
                ..Function::default()
            });
            self.function_types.push(ty);
            FunctionId::new(self.function_types.len() - 1)
        })
    }

    /// The function that a name stands for as a value: the user's, the library's, or a stand-in.
    pub(super) fn function_for(&mut self, name: &Token, ty: TypeId) -> Result<FunctionId> {
        let is_own = !self.in_library && self.defined.contains(&name.text);
        let is_known = is_own || self.library_symbol(&name.text)?.is_some();
        let count = self.program.functions.len();
        let id = self.function_id(&name.text, ty, !is_own);
        if !is_known && id.index() == count {
            self.notice(name.span, Notice::UnknownFunction { name: name.text.to_string() });
            self.pending.push((id, None));
        }
        Ok(id)
    }

    pub(super) fn declare_definition(&mut self, definition: &Node) -> Result<FunctionId> {
        let declarator = &definition.children[1];
        let ty = self.type_of_descriptor(definition)?;
        let (Some(name), Some(_)) = (nodes::name_of(declarator), self.signature(ty)) else {
            return refuse(
                declarator.span,
                Error::Expected { token: "(".into(), found: "{".into() },
            );
        };
        self.declare_function(&name.token, ty)?;
        let id = self.function_id(&name.token.text, ty, self.in_library);
        if !self.program[id].blocks.is_empty() {
            return refuse(name.span, Error::Redefinition { name: name.token.text.to_string() });
        }
        self.function_types[id.index()] = ty;
        Ok(id)
    }

    pub(super) fn lower_pending(&mut self) -> Result<()> {
        while let Some((id, definition)) = self.pending.pop() {
            self.within_library(|this| match &definition {
                Some(definition) => this.define(id, definition),
                None => this.build(id, Span::default(), Self::stand_in),
            })?;
        }
        Ok(())
    }

    /// The body of an unknown function that is called through a pointer.
    fn stand_in(&mut self) -> Result<()> {
        let (id, span) = (self.body.id, Span::default());
        let params = self
            .signature(self.function_types[id.index()])
            .and_then(|signature| signature.params.clone());
        let params = params.unwrap_or_default();
        for &ty in &params {
            self.hidden_parameter(if self.is_record(ty) { TypeId::VOID_POINTER } else { ty }, span);
        }
        let may_write = params.iter().any(|&ty| self.scalar(ty) == Scalar::Pointer);
        let origin = Origin::Unknown { name: self.program[id].name.clone(), may_write };
        let value = self.arbitrary(self.body.returns, origin, span)?;
        self.return_value(Some(value), span)
    }

    /// Gives function `id` the body that `lower` emits.
    pub(super) fn build(
        &mut self,
        id: FunctionId,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let returns = self
            .signature(self.function_types[id.index()])
            .map_or(TypeId::INT, |signature| signature.returns);
        let outer = std::mem::replace(&mut self.body, Body::new(id, returns, span));
        self.scopes.push(Scope::default());
        if self.is_record(returns) {
            self.body.result_pointer = Some(self.hidden_parameter(TypeId::VOID_POINTER, span));
        }
        lower(self)?;
        self.body.starts = Some(statements::closing(span));
        self.return_value(None, statements::closing(span))?;
        self.resolve_gotos()?;
        self.scopes.pop();
        let body = std::mem::replace(&mut self.body, outer);
        let returns = self.types().scalar(returns);
        let params = body.params.iter().filter_map(|&var| self.types().size(self.program[var].ty));
        let bytes = body.variable_bytes.saturating_add(params.sum()).min(1 << 62);
        let function = &mut self.program[id];
        function.frame_bytes = stack::CALL_BYTES + bytes.next_multiple_of(16);
        (function.returns, function.span) = (returns, span);
        graph::tidy(body, function, self.options.every_statement);
        Ok(())
    }

    fn hidden_parameter(&mut self, ty: TypeId, span: Span) -> VarId {
        let var = self.temporary(ty, span);
        self.body.params.push(var);
        var
    }

    fn define(&mut self, id: FunctionId, definition: &Node) -> Result<()> {
        let params = declarators::parameters_of(&definition.children[1])
            .map_or(&[][..], |list| &list.children);
        let (old_style, block) = match definition.last() {
            wrapper if !wrapper.token.is("{") => {
                (&wrapper.children[0].children[..], wrapper.last())
            }
            block => (&[][..], block),
        };
        self.build(id, definition.span, |this| {
            for param in params {
                if param.kind == Kind::VariadicParameter {
                    this.body.rest_pointer =
                        Some(this.hidden_parameter(TypeId::CHAR_POINTER, param.span));
                } else {
                    this.parameter(param, old_style)?;
                }
            }
            this.function_body(&block.children)
        })
    }

    fn parameter(&mut self, param: &Node, old_style: &[Node]) -> Result<()> {
        let declared = self.type_of_descriptor(param)?;
        let (mut ty, is_array) = (self.decayed(declared), self.is_array(declared));
        let name = param.children.get(1).and_then(nodes::name_of).map(|name| &name.token);
        for declaration in old_style {
            let declares_it = |declarator: &&Node| {
                nodes::name_of(declarator)
                    .is_some_and(|other| name.is_some_and(|name| name.text == other.token.text))
            };
            if let Some(declarator) = declaration.children.iter().skip(1).find(declares_it) {
                let base = self.base_type(&declaration.children[0])?;
                let declared = self.derived_type(base, Some(declarator))?;
                ty = self.decayed(declared);
            }
        }
        let span = param.span;
        let Some(name) = name else {
            if ty != TypeId::VOID {
                self.hidden_parameter(
                    if self.is_record(ty) { TypeId::VOID_POINTER } else { ty },
                    span,
                );
            }
            return Ok(());
        };
        let var = self.new_local(name.text.clone(), ty, name.span);
        if self.types().scalar(ty).is_some() {
            self.body.params.push(var);
        } else {
            let pointer = self.hidden_parameter(TypeId::VOID_POINTER, span);
            let size = self.size_of(ty, span)?.expr;
            let (to, from) = (self.address_of(var, span), self.read(pointer, span).expr);
            self.emit(InstrKind::Declare { var, size, zeroed: true }, span);
            self.emit(InstrKind::Copy { to, from, size }, span);
        }
        self.declare(name, Symbol::Var(var))?;
        let mut qualifiers = self.declared_qualifiers(param, param.children.get(1));
        if is_array {
            qualifiers = qualifiers.unqualified();
        }
        self.scope().qualifiers.insert(name.text.clone(), qualifiers);
        Ok(())
    }
}
