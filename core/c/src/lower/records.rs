//! Structs, unions and enums.

use super::layout::Layout;
use super::*;

impl Lowerer<'_> {
    fn tagged(&self, tag: &str) -> Option<TypeId> {
        self.scopes.iter().rev().find_map(|scope| scope.tags.get(tag).copied())
    }

    pub(super) fn record_type(&mut self, node: &Node) -> Result<TypeId> {
        let tag =
            node.children.first().filter(|tag| tag.kind == Kind::Leaf).map(|tag| &tag.token.text);
        let members = Some(node.last()).filter(|list| list.kind == Kind::List);
        let known = match (tag, members) {
            (Some(tag), Some(_)) => self.scope().tags.get(tag).copied(),
            (Some(tag), None) if &**tag == "tm" && self.tagged(tag).is_none() => {
                Some(self.typedef("__tm".into(), node.span)?)
            }
            (Some(tag), None) => self.tagged(tag),
            (None, _) => None,
        };
        let ty = known.unwrap_or_else(|| {
            let types = &mut self.program.types;
            types.records.push(Record {
                tag: tag.cloned(),
                is_union: node.token.is("union"),
                ..Record::default()
            });
            let ty = types.intern(Type::Record(RecordId::new(types.records.len() - 1)));
            self.scope().tags.extend(tag.map(|tag| (tag.clone(), ty)));
            ty
        });
        let Some(members) = members else { return Ok(ty) };
        let id = match self.types()[ty] {
            Type::Record(id) if !self.types()[id].is_complete && !self.is_variable(ty) => id,
            _ => {
                return refuse(
                    node.children[0].span,
                    Error::Redefinition { name: self.type_name(ty) },
                );
            }
        };
        let specifiers = node.specifiers.clone().unwrap_or_default();
        let mut layout = Layout {
            record: Record { align: specifiers.align.max(1), ..self.types()[id].clone() },
            bits_used: 0,
            is_variable: false,
            most_align: if specifiers.is_packed { 1 } else { node.token.pack.into() },
        };
        for declaration in &members.children {
            self.members(declaration, &mut layout)?;
            declarators::check_length(layout.record.fields.len(), declaration.span)?;
        }
        let (is_variable, is_packed) = (layout.is_variable, layout.most_align > 0);
        let Some(mut record) = layout.finish(self.types()) else {
            return refuse(node.span, Error::Unsupported { feature: Feature::PackedBitField });
        };
        if is_variable {
            if is_packed || record.fields.iter().any(|field| field.bits.is_some()) {
                let feature = Feature::VariableLengthMember;
                return refuse(node.span, Error::Unsupported { feature });
            }
            self.lay_out_in_run(ty, &record, node.span)?;
            record.is_complete = false;
        }
        self.program.types.complete(id, record);
        self.check_type_depth(ty, node.span)?;
        Ok(ty)
    }

    fn members(&mut self, declaration: &Node, layout: &mut Layout) -> Result<()> {
        let base = self.base_type(&declaration.children[0])?;
        let specifiers = declaration.specifiers.clone().unwrap_or_default();
        let mut parts = declaration.children[1..].iter().peekable();
        let is_untagged = declaration.children[0].kind == Kind::RecordSpecifier
            && matches!(self.types()[base], Type::Record(id) if self.types()[id].tag.is_none());
        if parts.peek().is_none() && is_untagged {
            let size = self.member_size(base, layout, declaration.span)?;
            layout.add(None, base, size, layout.limit(self.types().align(base)));
        }
        while let Some(declarator) = parts.next() {
            let ty = self.derived_type(base, Some(declarator))?;
            let name = nodes::name_of(declarator).map(|name| name.token.text.clone());
            let size = self.member_size(ty, layout, declarator.span)?;
            let natural = if specifiers.is_packed { 1 } else { self.types().align(ty) };
            let align = layout.limit(natural).max(specifiers.align);
            if size.saturating_add(layout.record.size) >> 58 > 0 {
                return refuse(declarator.span, Error::ObjectTooLarge);
            }
            let Some(clause) = parts.next_if(|part| part.kind == Kind::BitfieldClause) else {
                layout.add(name, ty, size, align);
                continue;
            };
            let width = self.constant_int(clause.last())?;
            if !self.is_integer(ty)
                || !(i128::from(name.is_some())..=i128::from(size) * 8).contains(&width)
            {
                return refuse(clause.span, Error::BadBitField);
            }
            if !layout.add_bits(name, ty, size, align, width as u64) {
                return refuse(
                    clause.span,
                    Error::Unsupported { feature: Feature::PackedBitField },
                );
            }
        }
        Ok(())
    }

    /// 0 for a member that is flexible or of variable length.
    fn member_size(&self, ty: TypeId, layout: &mut Layout, span: Span) -> Result<u64> {
        match self.types()[ty] {
            Type::Array(_, Length::Unknown) => Ok(0),
            _ if self.is_variable(ty) => {
                layout.is_variable = true;
                Ok(0)
            }
            _ => self.fixed_size(ty, span),
        }
    }

    /// The indices that lead to a member, through any anonymous ones.
    pub(super) fn member_path(&self, ty: TypeId, name: &str) -> Option<Vec<usize>> {
        self.fields(ty).iter().enumerate().find_map(|(index, field)| {
            let rest = match &field.name {
                Some(own) => (&**own == name).then(Vec::new)?,
                None => self.member_path(field.ty, name)?,
            };
            Some([vec![index], rest].concat())
        })
    }

    pub(super) fn fields(&self, ty: TypeId) -> &[Field] {
        match self.types()[ty] {
            Type::Record(id) => &self.types()[id].fields,
            _ => &[],
        }
    }

    /// A member, with its offset from the start of `ty`.
    pub(super) fn find_member(&self, ty: TypeId, name: &Token) -> Result<Field> {
        let Some(path) = self.member_path(ty, &name.text) else {
            self.fixed_size(ty, name.span)?;
            let known = self.fields(ty).iter().filter_map(|field| field.name.as_deref());
            let fact = Error::NoMember { ty: self.type_name(ty), name: name.text.to_string() };
            let fixes = crate::misspelling(&name.text, name.span, known).map(|slip| slip.fixes);
            return Err(Box::new(Diagnostic {
                span: Some(name.span),
                fact,
                fixes: fixes.unwrap_or_default(),
            }));
        };
        Ok(path.into_iter().fold(
            Field { name: None, ty, offset: 0, bits: None },
            |outer, index| {
                let field = &self.fields(outer.ty)[index];
                Field { offset: outer.offset + field.offset, ..field.clone() }
            },
        ))
    }

    /// As in gcc, an enum with no negative value is `unsigned`, though its constants are `int`.
    pub(super) fn enum_type(&mut self, node: &Node) -> Result<TypeId> {
        let tag =
            node.children.first().filter(|tag| tag.kind == Kind::Leaf).map(|tag| &tag.token.text);
        let unsigned = TypeId::of(IntKind::Unsigned);
        if node.last().kind != Kind::List {
            return Ok(tag.and_then(|tag| self.tagged(tag)).unwrap_or(unsigned));
        }
        let (mut next, mut least, mut greatest) = (0, 0, 0);
        for enumerator in &node.last().children {
            if let Some(given) = enumerator.children.get(1) {
                next = self.constant_int(given)?;
            }
            (least, greatest) = (next.min(least), next.max(greatest));
            let ty = self.first_to_hold(
                &[IntKind::Int, IntKind::Unsigned, IntKind::LongLong],
                next,
                next,
            );
            let value = self.number(next, ty, enumerator.span);
            self.declare(&enumerator.token, Symbol::Constant(value))?;
            next += 1;
        }
        use IntKind::*;
        let kinds = [
            UnsignedChar,
            SignedChar,
            UnsignedShort,
            Short,
            Unsigned,
            Int,
            UnsignedLongLong,
            LongLong,
        ];
        let is_packed = node.specifiers.as_ref().is_some_and(|words| words.is_packed);
        let ty = self.first_to_hold(&kinds[if is_packed { 0 } else { 4 }..], least, greatest);
        self.scope().tags.extend(tag.map(|tag| (tag.clone(), ty)));
        Ok(ty)
    }

    fn first_to_hold(&self, kinds: &[IntKind], least: i128, greatest: i128) -> TypeId {
        let holds = |kind: &IntKind| {
            let int = self.types().int_type(*kind);
            int.min() <= least && greatest <= int.max()
        };
        TypeId::of(kinds.iter().copied().find(holds).unwrap_or(IntKind::UnsignedLongLong))
    }
}
