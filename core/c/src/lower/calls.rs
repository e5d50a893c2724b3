//! Calls. Arguments are evaluated right to left, as gcc does on x86-64.

use super::*;
use crate::library;

/// Each variadic argument starts at a multiple of this.
pub const SLOT: u64 = 8;

impl Lowerer<'_> {
    pub(super) fn call(&mut self, node: &Node, is_used: bool) -> Result<Value> {
        let (target, args) = (node.children[0].unparenthesized(), &node.last().children[..]);
        let declared = target.name().map(|name| self.lookup(name));
        let declared = match declared {
            Some(Some(Symbol::Function(ty))) => Some(ty),
            Some(None) => None,
            _ => return self.call_through_pointer(node, is_used),
        };
        let name = &target.token;
        let always_fails = matches!(&*name.text, "reach_error" | "__VERIFIER_error");
        if !self.in_library && self.defined.contains(&name.text) && !always_fails {
            let ty = declared.unwrap_or_else(|| self.unprototyped(TypeId::INT));
            if declared.is_none() {
                self.scopes[0].names.insert(name.text.clone(), Symbol::Function(ty));
            }
            let id = self.function_id(&name.text, ty, false);
            return self.invoke(Callee::Direct(id), ty, node, is_used);
        }
        if let Some(value) = self.cs50_call(name, node)? {
            return Ok(value);
        }
        let plain_name = library::standard_name(&name.text);
        if let Some(value) = self.builtin(plain_name, args, is_used, node.span)? {
            return Ok(value);
        }
        if let Some(Symbol::Function(ty)) = self.library_symbol(plain_name)? {
            let counts =
                [Some(ty), declared].map(|ty| self.signature(ty?)?.params.as_ref().map(Vec::len));
            // The user may have meant a function of their own that shares a standard name.
            if counts[1].is_none() || counts[0] == counts[1] {
                let id = self.function_id(&plain_name.into(), ty, true);
                return self.invoke(Callee::Direct(id), ty, node, is_used);
            }
        }
        self.call_without_body(name, declared, node)
    }

    fn call_through_pointer(&mut self, node: &Node, is_used: bool) -> Result<Value> {
        let mut pointer = self.rvalue(&node.children[0])?;
        let Some(ty) = self.types().element(pointer.ty).filter(|&ty| self.signature(ty).is_some())
        else {
            return refuse(
                node.children[0].span,
                Error::NotAFunction { ty: self.type_name(pointer.ty) },
            );
        };
        if node.last().has_effects {
            pointer = self.protect(pointer);
        }
        let callee = match self.program[pointer.expr].kind {
            ExprKind::Function(id) => Callee::Direct(id),
            _ => Callee::Pointer(pointer.expr),
        };
        self.invoke(callee, ty, node, is_used)
    }

    /// Converts to `params`, and promotes the arguments past them.
    pub(super) fn arguments(&mut self, nodes: &[Node], params: &[TypeId]) -> Result<Vec<Value>> {
        let first_effect = nodes.iter().position(|node| node.has_effects).unwrap_or(usize::MAX);
        let first_assignment = nodes.iter().position(|node| node.assigns).unwrap_or(usize::MAX);
        let mut values = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate().rev() {
            let value = self.rvalue(node)?;
            let value = match params.get(index) {
                Some(&param) => self.convert(value, param)?,
                None if value.ty == TypeId::FLOAT => self.convert(value, TypeId::DOUBLE)?,
                None => self.promote(value)?,
            };
            let is_postfix = node.unparenthesized().kind == Kind::PostfixUpdate;
            values.push(if first_effect < index && !is_postfix {
                self.protect_from(value, first_assignment < index)
            } else {
                value
            });
        }
        values.reverse();
        Ok(values)
    }

    fn invoke(&mut self, callee: Callee, ty: TypeId, node: &Node, is_used: bool) -> Result<Value> {
        let (nodes, span) = (&node.last().children, node.span);
        let Some(signature) = self.signature(ty) else { return Ok(self.nothing(span)) };
        let params = signature.params.as_deref().unwrap_or_default();
        let (expected, given) = (params.len(), nodes.len());
        if given < expected || given > expected && signature.params.is_some() && !signature.variadic
        {
            let name = node.children[0].token.text.to_string();
            return refuse(span, Error::ArgumentCount { name, expected, given });
        }
        let mut values = self.arguments(nodes, params)?;
        let written = match callee {
            Callee::Direct(id) if self.program[id].is_library => {
                let name = self.program[id].name.clone();
                self.check_library_call(&name, nodes, &values, span);
                self.confine(&name, nodes, &values, span)?
            }
            _ => texts::Written::default(),
        };
        if signature.variadic {
            let rest = values.split_off(expected);
            values.push(self.pack(&rest, span)?);
        }
        let returns = signature.returns;
        let object = self
            .is_record(returns)
            .then(|| self.temporary_object(returns, false, span))
            .transpose()?;
        let args = object.iter().chain(&values).map(|value| value.expr).collect();
        let result = self.result(returns, is_used, span);
        self.emit(InstrKind::Call { result, callee, args }, span);
        self.check_written(written, span);
        Ok(object.unwrap_or_else(|| self.read_result(result, span)))
    }

    pub(super) fn result(&mut self, ty: TypeId, is_used: bool, span: Span) -> Option<VarId> {
        (is_used && self.types().scalar(ty).is_some()).then(|| self.temporary(ty, span))
    }

    pub(super) fn read_result(&mut self, result: Option<VarId>, span: Span) -> Value {
        match result {
            Some(var) => self.read(var, span),
            None => self.nothing(span),
        }
    }

    /// The object that a `va_list` walks along.
    fn pack(&mut self, values: &[Value], span: Span) -> Result<Value> {
        let sizes =
            values.iter().map(|value| Ok(self.fixed_size(value.ty, span)?.next_multiple_of(SLOT)));
        let sizes = sizes.collect::<Result<Vec<_>>>()?;
        let ty =
            self.program.types.intern(Type::Array(TypeId::CHAR, Length::Fixed(sizes.iter().sum())));
        let start = self.temporary_object(ty, true, span)?.expr;
        let mut offset = 0;
        for (&value, size) in values.iter().zip(sizes) {
            let address = self.displaced(start, offset, span);
            self.store(operands::Lvalue::at(address, value.ty, true, span), value, false, span)?;
            offset += size;
        }
        Ok(Value { expr: start, ty: TypeId::CHAR_POINTER })
    }

    fn call_without_body(
        &mut self,
        name: &Token,
        declared: Option<TypeId>,
        node: &Node,
    ) -> Result<Value> {
        let args = self.arguments(&node.last().children, &[])?;
        let declared =
            declared.and_then(|ty| self.signature(ty)).map(|signature| signature.returns);
        if let Some(suffix) = name.text.trim_start_matches("__VERIFIER_").strip_prefix("nondet") {
            let ty = declared.unwrap_or(library::nondet_type(suffix.trim_start_matches('_')));
            return self.arbitrary(ty, Origin::Nondet(name.text.clone()), node.span);
        }
        if let Some(error) = library::unsupported_function(&name.text) {
            return refuse(name.span, error);
        }
        let text = name.text.to_string();
        if self.program.notices.len() < 8 {
            let known = self.defined.iter().map(|own| &**own).chain(library::function_names());
            let notice = match declared.map_or_else(|| crate::closest(&text, known), |_| None) {
                Some(meant) => Notice::MisspeltFunction { meant: meant.into(), name: text },
                None => Notice::UnknownFunction { name: text },
            };
            self.notice(name.span, notice);
        }
        let may_write = library::has_hidden_effects(&name.text)
            || args.iter().any(|arg| self.gives_access(arg.expr));
        self.arbitrary(
            declared.unwrap_or(TypeId::INT),
            Origin::Unknown { name: name.text.clone(), may_write },
            node.span,
        )
    }

    /// Whether an argument lets the callee change anything: memory, a stream, or by calling back.
    fn gives_access(&self, arg: ExprId) -> bool {
        match self.program[arg].kind {
            ExprKind::Int(0) => false,
            ExprKind::AddressOf(var) if self.program.is_literal(var) => false,
            ExprKind::Convert(inner) if self.program[arg].ty != Scalar::Pointer => {
                self.gives_access(inner)
            }
            _ => self.program[arg].ty == Scalar::Pointer,
        }
    }

    pub(super) fn arbitrary(&mut self, ty: TypeId, origin: Origin, span: Span) -> Result<Value> {
        let is_scalar = self.types().scalar(ty).is_some();
        let var = self.temporary(if is_scalar { ty } else { TypeId::INT }, span);
        self.emit(InstrKind::Havoc { var, origin }, span);
        if ty == TypeId::of(IntKind::Bool) {
            let value = self.read(var, span);
            self.assume_up_to(value, 1, span)?;
        }
        match ty {
            _ if is_scalar => Ok(self.read(var, span)),
            TypeId::VOID => Ok(self.nothing(span)),
            _ => self.temporary_object(ty, false, span),
        }
    }
}
