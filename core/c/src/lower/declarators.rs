//! Builds types from specifiers and declarators.

use super::nodes::{inner, name_of};
use super::*;
use crate::limits;

/// The parameters of the function that a declarator names, rather than of any that it returns.
pub fn parameters_of(declarator: &Node) -> Option<&Node> {
    let own = (declarator.kind == Kind::FunctionDeclarator).then(|| declarator.last());
    inner(declarator).and_then(parameters_of).or(own)
}

/// Whether a parameter is a bare name, as in an old-style definition.
pub fn is_bare(param: &Node) -> bool {
    param
        .children
        .get(1)
        .is_some_and(|name| name.kind == Kind::Leaf && name.token.text == param.token.text)
}

pub fn check_length(length: usize, span: Span) -> Result<()> {
    if length > limits::LIST_LENGTH {
        return refuse(span, Error::ListTooLong { limit: limits::LIST_LENGTH });
    }
    Ok(())
}

impl Lowerer<'_> {
    pub(super) fn type_of_descriptor(&mut self, node: &Node) -> Result<TypeId> {
        let base = self.base_type(&node.children[0])?;
        self.derived_type(base, node.children.get(1))
    }

    pub(super) fn base_type(&mut self, node: &Node) -> Result<TypeId> {
        let specifiers = node.specifiers.clone().unwrap_or_default();
        match node.kind {
            _ if specifiers.is_typeof => return self.measured_type(node.last().last().last()),
            Kind::RecordSpecifier => return self.record_type(node),
            Kind::EnumSpecifier => return self.enum_type(node),
            Kind::PrimitiveType => {}
            _ => {
                return refuse(node.span, Error::UnknownType { name: node.token.text.to_string() });
            }
        }
        let mut words: Vec<&str> = specifiers.words.iter().map(|word| &**word).collect();
        let is_unsigned = words.contains(&"unsigned");
        let has_sign = words.iter().any(|word| word.trim_matches('_') == "signed") || is_unsigned;
        words.retain(|word| !matches!(word.trim_matches('_'), "signed" | "unsigned"));
        words.sort_unstable();
        let signed = match words[..] {
            ["char"] if !has_sign => return Ok(TypeId::CHAR),
            ["char"] => IntKind::SignedChar,
            ["short"] | ["int", "short"] => IntKind::Short,
            [] | ["int"] => IntKind::Int,
            ["long"] | ["int", "long"] => IntKind::Long,
            ["long", "long"] | ["int", "long", "long"] | ["__int64"] => IntKind::LongLong,
            _ if words.iter().any(|word| matches!(*word, "_Complex" | "__complex__")) => {
                return refuse(node.span, Error::Unsupported { feature: Feature::Complex });
            }
            ["__int128" | "_Float128" | "__float128"] => {
                return refuse(node.span, Error::Unsupported { feature: Feature::WideNumbers });
            }
            _ if has_sign => {
                return refuse(node.span, Error::UnknownType { name: specifiers.words.join(" ") });
            }
            ["void"] => return Ok(TypeId::VOID),
            ["_Bool"] => return Ok(TypeId::of(IntKind::Bool)),
            ["float"] => return Ok(TypeId::FLOAT),
            ["double"] | ["float", "long"] => return Ok(TypeId::DOUBLE),
            ["double", "long"] => return Ok(TypeId::LONG_DOUBLE),
            _ => return self.typedef(specifiers.words.join(" "), node.span),
        };
        Ok(TypeId(signed as u32 + u32::from(is_unsigned)))
    }

    pub(super) fn typedef(&mut self, name: String, span: Span) -> Result<TypeId> {
        match self
            .lookup(&name)
            .map_or_else(|| self.library_symbol(&name), |found| Ok(Some(found)))?
        {
            Some(Symbol::Type(ty)) => Ok(ty),
            _ => refuse(span, Error::UnknownType { name }),
        }
    }

    pub(super) fn derived_type(
        &mut self,
        mut ty: TypeId,
        mut declarator: Option<&Node>,
    ) -> Result<TypeId> {
        while let Some(node) = declarator {
            ty = match node.kind {
                Kind::PointerDeclarator => self.pointer_to(ty),
                Kind::ArrayDeclarator => self.array_type(ty, node)?,
                Kind::FunctionDeclarator => self.function_type(ty, node.last())?,
                _ => ty,
            };
            self.check_type_depth(ty, node.span)?;
            self.check_program_size(node.span)?;
            declarator = inner(node);
        }
        Ok(ty)
    }

    pub(super) fn check_type_depth(&self, ty: TypeId, span: Span) -> Result<()> {
        if self.types().depth(ty) > limits::BRACKET_DEPTH {
            return refuse(span, Error::NestedTooDeeply { limit: limits::BRACKET_DEPTH });
        }
        Ok(())
    }

    fn array_type(&mut self, element: TypeId, node: &Node) -> Result<TypeId> {
        self.size_of(element, node.span)?;
        let length = match node.child(Role::Size) {
            None => Length::Unknown,
            Some(size) if size.kind == Kind::Leaf && size.token.is("*") => Length::Fixed(1),
            Some(size) => self.array_length(size)?,
        };
        if let Length::Fixed(length) = length
            && self
                .types()
                .size(element)
                .unwrap_or(1)
                .checked_mul(length)
                .is_none_or(|size| size >> 62 > 0)
        {
            return refuse(node.span, Error::ObjectTooLarge);
        }
        Ok(self.program.types.intern(Type::Array(element, length)))
    }

    fn array_length(&mut self, size: &Node) -> Result<Length> {
        let length = self.rvalue(size)?;
        if !self.is_integer(length.ty) {
            return refuse(size.span, Error::BadIndex { ty: self.type_name(length.ty) });
        }
        match self.known_int(length.expr).map(u64::try_from) {
            Some(Ok(length)) => Ok(Length::Fixed(length)),
            Some(Err(_)) => refuse(size.span, Error::NegativeLength),
            None if self.scopes.len() == 1 => refuse(size.span, Error::NotConstant),
            None => {
                let length = self.promote(length)?;
                let var = self.temporary(length.ty, size.span);
                self.emit(InstrKind::Assign { var, value: length.expr }, size.span);
                Ok(Length::Variable(var))
            }
        }
    }

    fn function_type(&mut self, returns: TypeId, list: &Node) -> Result<TypeId> {
        check_length(list.children.len(), list.span)?;
        // The grammar takes a block here too, in case the function is really a macro.
        let is_param =
            |node: &&Node| matches!(node.kind, Kind::Declaration | Kind::VariadicParameter);
        if let Some(Node { token, .. }) = list.children.iter().find(|node| !is_param(node)) {
            return refuse(token.span, Error::Unexpected { found: token.text.to_string() });
        }
        self.scopes.push(Scope::default());
        let params = self.unevaluated(|this| {
            let declared = list.children.iter().filter(|param| param.kind == Kind::Declaration);
            let types = declared.map(|param| {
                let ty = this.parameter_type(param)?;
                if let Some(name) = param.children.get(1).and_then(name_of) {
                    let var = this.new_local(name.token.text.clone(), ty, name.span);
                    this.declare(&name.token, Symbol::Var(var))?;
                }
                Ok(ty)
            });
            types.collect::<Result<Vec<_>>>()
        });
        self.scopes.pop();
        let mut params = params?;
        let is_prototype = list.children.first().is_some_and(|first| !is_bare(first));
        params.retain(|&param| param != TypeId::VOID);
        let variadic = list.last().kind == Kind::VariadicParameter;
        if self.is_array(returns) || self.signature(returns).is_some() {
            return refuse(
                list.span,
                Error::BadOperand { operator: "return".into(), ty: self.type_name(returns) },
            );
        }
        let signature = Signature { returns, params: is_prototype.then_some(params), variadic };
        Ok(self.program.types.intern(Type::Function(Rc::new(signature))))
    }

    pub(super) fn parameter_type(&mut self, param: &Node) -> Result<TypeId> {
        let ty = self.type_of_descriptor(param)?;
        Ok(self.decayed(ty))
    }

    pub(super) fn decayed(&mut self, ty: TypeId) -> TypeId {
        match self.types()[ty] {
            Type::Array(element, _) => self.pointer_to(element),
            Type::Function(_) => self.pointer_to(ty),
            _ => ty,
        }
    }
}
